// Has clang take what nvcc does and no flag allows. hipspv-cc loads it into both passes of a CUDA source.

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ParsedAttr.h>
#include <clang/Sema/SemaConsumer.h>

#include "device_launches.h"
#include "execution_spaces.h"
#include "host_warnings.h"
#include "inline_ptx.h"
#include "module_variables.h"
#include "respelling.h"
#include "shared_objects.h"

using namespace clang;

namespace hipspv {
namespace {

constexpr char kHookName[] = "hipspv_nvcc_dialect";

// This is a device pass, and no other file can call its functions.
bool isWholeProgram = false;
// This is a device pass with no host pass beside it.
bool isModule = false;
std::optional<LaunchMode> launchMode;

// An attribute's handler is the one place where a plug-in sees a declaration before clang checks it.
struct DeclarationHook : ParsedAttrInfo {
  DeclarationHook() {
    static constexpr Spelling spellings[] = {{AttributeCommonInfo::AS_GNU, kHookName}};
    Spellings = spellings;
  }

  AttrHandling handleDeclAttribute(Sema &sema, Decl *declaration, const ParsedAttr &) const override {
    if (auto *function = dyn_cast<FunctionDecl>(declaration)) {
      shareExecutionSpaces(sema, *function);
      if (isWholeProgram) emitOnlyIfCalled(*function);
    }
    if (auto *variable = dyn_cast<VarDecl>(declaration)) {
      withholdConstructor(*variable);
      if (isModule) exposeInModule(sema, *variable);
    }
    return AttributeApplied;
  }
};

// Has `turn` called around each step in which clang may generate code.
class Bracket : public SemaConsumer {
 public:
  bool HandleTopLevelDecl(DeclGroupRef) override { return turn(), true; }
  void HandleInlineFunctionDefinition(FunctionDecl *) override { turn(); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *) override { turn(); }
  void HandleTagDeclDefinition(TagDecl *) override { turn(); }
  void HandleVTable(CXXRecordDecl *) override { turn(); }
  void HandleTranslationUnit(ASTContext &) override { launchMode->suspend(); }

 protected:
  virtual void turn() = 0;
};

// Comes before clang's generation of code.
class Dialect : public Bracket {
 public:
  // Gives the hook to every function and variable, as `#pragma clang attribute` would.
  void InitializeSema(Sema &current) override {
    sema = &current;
    HostWarnings::install(current);
    IdentifierInfo *name = sema->PP.getIdentifierInfo(kHookName);
    ParsedAttr *hook = attributes.create(name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
    hook->setIsPragmaClangAttribute();
    Sema::PragmaAttributeEntry entry{
        {}, hook, {attr::SubjectMatchRule_function, attr::SubjectMatchRule_variable}, true};
    sema->PragmaAttributeStack.push_back({{}, name, {entry}});
    sema->PP.setTokenWatcher([this, name](const Token &token) {
      launchMode->see(*sema, token);
      // clang refuses such a pragma that is still open at the end.
      if (token.is(tok::eof) && !token.getEofData()) {
        llvm::erase_if(sema->PragmaAttributeStack, [&](const auto &group) { return group.Namespace == name; });
      }
    });
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    turn();
    for (Decl *declaration : group) finish(*declaration);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *function) override { turn(), finish(*function); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { turn(), finish(*variable); }

 private:
  void turn() override { launchMode->suspend(); }

  void finish(Decl &declaration) {
    if (!sema) return;
    restoreSharedVariables(*sema, declaration);
    if (launchMode->mayHaveLaunches() && sema->LangOpts.CUDAIsDevice) LaunchExpander(*sema).expandIn(declaration);
  }

  // Null for the declarations of a precompiled header, which come first.
  Sema *sema = nullptr;
  AttributeFactory factory;
  AttributePool attributes{factory};
};

// Comes after it.
class Resumption : public Bracket {
  void turn() override { launchMode->resume(); }
};

struct LatePlugin : PluginASTAction {
  ActionType getActionType() override { return AddAfterMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<Resumption>();
  }
};

struct Plugin : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &arguments) override {
    isWholeProgram = llvm::is_contained(arguments, "whole-program");
    isModule = llvm::is_contained(arguments, "module");
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    launchMode.emplace(compiler.getLangOpts());
    if (compiler.getLangOpts().CUDAIsDevice) {
      PtxTarget::adopt(compiler.getTarget());
    } else {
      // Lets device code, which this pass drops, call what is `__device__` only where `__CUDA_ARCH__` is defined.
      compiler.getLangOpts().HIPStdPar = true;
    }
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<Respeller>(compiler.getPreprocessor()));
    return std::make_unique<Dialect>();
  }
};

ParsedAttrInfoRegistry::Add<DeclarationHook> hook(kHookName, "");
FrontendPluginRegistry::Add<Plugin> plugin("nvcc", "nvcc's dialect of C++");
FrontendPluginRegistry::Add<LatePlugin> latePlugin("nvcc-late", "");

}  // namespace
}  // namespace hipspv
