// nvcc runs no constructor or destructor of a `__shared__` variable, where clang refuses one that is not empty.
//
// clang initialises no alias, and copies that attribute to a template's instances. So a variable that may be of a class
// type passes for an alias while it is checked, and is a plain variable again when code is generated.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

namespace hipspv {

inline void withholdConstructor(clang::VarDecl &variable) {
  if (!variable.hasAttr<clang::CUDASharedAttr>() || variable.hasExternalStorage()) return;
  const clang::Type *element = variable.getType()->getBaseElementTypeUnsafe();
  if (!element->isDependentType() && !element->isRecordType()) return;
  variable.addAttr(clang::AliasAttr::CreateImplicit(variable.getASTContext(), ""));
  variable.addAttr(clang::NoDestroyAttr::CreateImplicit(variable.getASTContext()));
}

// Undoes that in `declaration` and all inside it, but for templates.
inline void restoreSharedVariables(clang::Sema &sema, clang::Decl &declaration) {
  if (auto *variable = llvm::dyn_cast<clang::VarDecl>(&declaration)) {
    const auto *alias = variable->getAttr<clang::AliasAttr>();
    if (!alias || !alias->isImplicit() || !variable->hasAttr<clang::CUDASharedAttr>()) return;
    variable->dropAttr<clang::AliasAttr>();
    sema.RequireCompleteType(variable->getLocation(), variable->getType(),
                             clang::diag::err_typecheck_decl_incomplete_type);
  } else if (auto *scope = llvm::dyn_cast<clang::DeclContext>(&declaration); scope && !scope->isDependentContext()) {
    for (clang::Decl *inner : scope->noload_decls()) restoreSharedVariables(sema, *inner);
  }
}

}  // namespace hipspv
