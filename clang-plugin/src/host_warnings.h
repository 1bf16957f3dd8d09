// nvcc gives -Wall and its kin to the host's compiler, which sees no body of a device function. Projects that are clean
// under nvcc would otherwise get thousands of lines about their kernels.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/Sema/Sema.h>

namespace hipspv {

// Drops the warnings about device code that are off by default, with their notes. The host pass drops the others too,
// as it sees such code without `__CUDA_ARCH__`.
class HostWarnings : public clang::DiagnosticConsumer {
 public:
  static void install(clang::Sema &sema) { sema.Diags.setClient(new HostWarnings(sema)); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic &diagnostic) override {
    if (level != clang::DiagnosticsEngine::Note) {
      isDropping = level == clang::DiagnosticsEngine::Warning && sema &&
                   (isOptional(diagnostic) || !sema->getLangOpts().CUDAIsDevice) &&
                   isInDeviceCode(diagnostic.getLocation());
    }
    if (isDropping) return;
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    printer->HandleDiagnostic(level, diagnostic);
  }

  void EndSourceFile() override { sema = nullptr, printer->EndSourceFile(); }

 private:
  explicit HostWarnings(clang::Sema &sema)
      : sema(&sema), printer(sema.Diags.getClient()), owned(sema.Diags.takeClient()) {}

  static bool isOptional(const clang::Diagnostic &diagnostic) {
    const clang::DiagnosticIDs &kinds = *diagnostic.getDiags()->getDiagnosticIDs();
    return kinds.getDefaultMapping(diagnostic.getID()).getSeverity() == clang::diag::Severity::Ignored;
  }

  static bool isOnlyForDevice(const clang::FunctionDecl *function) {
    return function && !function->hasAttr<clang::CUDAHostAttr>() &&
           (function->hasAttr<clang::CUDADeviceAttr>() || function->hasAttr<clang::CUDAGlobalAttr>());
  }

  bool isInDeviceCode(clang::SourceLocation place) const {
    if (place.isInvalid()) return false;
    if (const clang::FunctionDecl *function = sema->getCurFunctionDecl()) return isOnlyForDevice(function);
    // The warnings that need a whole body come when clang has left it.
    const clang::SourceManager &sources = sema->getSourceManager();
    place = sources.getExpansionLoc(place);
    return llvm::any_of(sema->CurContext->noload_decls(), [&](const clang::Decl *declaration) {
      const clang::FunctionDecl *function = declaration->getAsFunction();
      if (!isOnlyForDevice(function)) return false;
      clang::CharSourceRange range = sources.getExpansionRange(function->getSourceRange());
      return range.getBegin() <= place && place <= range.getEnd() && sources.isWrittenInSameFile(place, range.getEnd());
    });
  }

  clang::Sema *sema;
  clang::DiagnosticConsumer *printer;
  std::unique_ptr<clang::DiagnosticConsumer> owned;
  bool isDropping = false;
};

}  // namespace hipspv
