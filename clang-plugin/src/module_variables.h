// cuModuleGetGlobal finds even a `static` variable of a module. clang keeps only those that host code names, and a
// module has no host code: so each counts as named.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Sema/Sema.h>

namespace hipspv {

inline void exposeInModule(clang::Sema &sema, clang::VarDecl &variable) {
  const bool isForDevice = variable.hasAttr<clang::CUDADeviceAttr>() || variable.hasAttr<clang::CUDAConstantAttr>();
  if (!isForDevice || !variable.getDeclContext()->isTranslationUnit()) return;
  if (variable.isConstexpr() || variable.getType().isConstant(sema.Context)) return;
  sema.Context.CUDADeviceVarODRUsedByHost.insert(&variable);
}

}  // namespace hipspv
