// Launches from kernels. clang has them for CUDA, and neither parses nor compiles them in the HIP mode that we use.
//
// So the parser leaves that mode for them, and each then becomes the calls that CUDA defines it as:
//
//   kernel<<<grid, block>>>(a)    cudaLaunchDevice(kernel, put(cudaGetParameterBuffer(…), 0, &a, sizeof a), grid, …)
#pragma once

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

namespace hipspv {

// To the parser, HIP mode otherwise means little more than the attribute `managed`. Code generation needs it.
class LaunchMode {
 public:
  explicit LaunchMode(clang::LangOptions &language) : language(language) {}

  // A class's methods are parsed long after their tokens were seen, so the mode lasts until it is in the way.
  void see(clang::Sema &sema, const clang::Token &token) {
    if (token.is(clang::tok::lesslessless)) {
      isWanted = !isInHostFunction(sema);
      wasWanted |= isWanted;
    } else if (isWanted && token.is(clang::tok::identifier) && token.getIdentifierInfo()->isStr("managed")) {
      isWanted = false;
    } else {
      return;
    }
    apply();
  }

  // These nest, as generating code may read declarations from a precompiled header, which are handled at once.
  void suspend() { suspensions++, apply(); }
  void resume() { suspensions--, apply(); }
  bool mayHaveLaunches() const { return wasWanted; }

 private:
  void apply() { language.HIP = suspensions > 0 || !isWanted; }

  // A lambda is of the function that it stands in, unless it says otherwise.
  static bool isInHostFunction(clang::Sema &sema) {
    for (clang::DeclContext *scope = sema.CurContext; scope; scope = scope->getParent()) {
      auto *function = llvm::dyn_cast<clang::FunctionDecl>(scope);
      if (!function || clang::SemaCUDA::isImplicitHostDeviceFunction(function)) continue;
      return sema.CUDA().IdentifyTarget(function) == clang::CUDAFunctionTarget::Host;
    }
    return false;
  }

  clang::LangOptions &language;
  bool isWanted = false, wasWanted = false;
  int suspensions = 0;
};

class LaunchExpander {
 public:
  explicit LaunchExpander(clang::Sema &sema) : sema(sema), context(sema.getASTContext()) {}

  // Expands those in `declaration` and all inside it, but for templates.
  void expandIn(clang::Decl &declaration) {
    auto *scope = llvm::dyn_cast<clang::DeclContext>(&declaration);
    if (!scope || scope->isDependentContext()) return;
    auto *function = llvm::dyn_cast<clang::FunctionDecl>(scope);
    if (function && function->doesThisDeclarationHaveABody() && function->getBody()) expandBelow(*function->getBody());
    for (clang::Decl *inner : scope->noload_decls()) expandIn(*inner);
  }

 private:
  void expandBelow(clang::Stmt &parent) {
    if (auto *lambda = llvm::dyn_cast<clang::LambdaExpr>(&parent)) {
      if (lambda->isGenericLambda()) return;
    }
    for (clang::Stmt *&child : parent.children()) {
      if (!child) continue;
      expandBelow(*child);
      auto *launch = llvm::dyn_cast<clang::CUDAKernelCallExpr>(child);
      const clang::FunctionDecl *configure = launch ? launch->getConfig()->getDirectCallee() : nullptr;
      if (configure && configure->getName() == "cudaLaunchDevice") child = expanded(*launch);
    }
  }

  clang::Expr *expanded(clang::CUDAKernelCallExpr &launch) {
    place = launch.getExprLoc();
    llvm::SmallVector<uint64_t> offsets;
    uint64_t end = 0;
    for (clang::Expr *argument : launch.arguments()) {
      offsets.push_back(llvm::alignTo(end, alignment(passedType(*argument))));
      end = offsets.back() + size(passedType(*argument));
    }
    clang::Expr *buffer = call("cudaGetParameterBuffer", {number(1), number(end)});
    for (auto [argument, offset] : llvm::zip(launch.arguments(), offsets)) {
      clang::Expr *value = argument->isGLValue() ? addressOf(argument) : argument;
      clang::Expr *copy = new (context) clang::MaterializeTemporaryExpr(value->getType(), value, true);
      buffer = call("__hipspv_put_parameter",
                    {buffer, number(offset), untyped(addressOf(copy)), number(size(value->getType()))});
    }
    llvm::SmallVector<clang::Expr *> arguments(launch.getConfig()->arguments());
    arguments[0] = untyped(launch.getCallee());
    arguments[1] = buffer;
    clang::Expr *result = cast(call("cudaLaunchDevice", arguments), context.VoidTy, clang::CK_ToVoid);
    return clang::ExprWithCleanups::Create(context, result, false, {});
  }

  // Only a reference is passed as what is no value.
  clang::QualType passedType(clang::Expr &argument) {
    return argument.isGLValue() ? context.VoidPtrTy : argument.getType();
  }

  uint64_t size(clang::QualType type) { return context.getTypeSizeInChars(type).getQuantity(); }

  // A kernel takes a struct of one scalar as that scalar, even if the struct is packed.
  uint64_t alignment(clang::QualType type) {
    clang::QualType inner = type;
    while (const clang::RecordDecl *record = inner->getAsRecordDecl()) {
      if (!llvm::hasSingleElement(record->fields())) break;
      inner = context.getBaseElementType(record->field_begin()->getType());
    }
    return context.getTypeAlignInChars(inner->isScalarType() && size(inner) == size(type) ? inner : type).getQuantity();
  }

  clang::Expr *number(uint64_t value) {
    return clang::IntegerLiteral::Create(context, llvm::APInt(64, value), context.getSizeType(), place);
  }

  clang::Expr *addressOf(clang::Expr *object) {
    return clang::UnaryOperator::Create(context, object, clang::UO_AddrOf, context.getPointerType(object->getType()),
                                        clang::VK_PRValue, clang::OK_Ordinary, place, false, {});
  }

  clang::Expr *cast(clang::Expr *value, clang::QualType type, clang::CastKind kind) {
    return clang::ImplicitCastExpr::Create(context, type, kind, value, nullptr, clang::VK_PRValue, {});
  }

  clang::Expr *untyped(clang::Expr *pointer) { return cast(pointer, context.VoidPtrTy, clang::CK_BitCast); }

  // The functions are those of include/cuda/detail/device_runtime.h.
  clang::Expr *call(llvm::StringRef name, llvm::ArrayRef<clang::Expr *> arguments) {
    clang::LookupResult found(sema, &context.Idents.get(name), place, clang::Sema::LookupOrdinaryName);
    sema.LookupQualifiedName(found, context.getTranslationUnitDecl());
    auto *function = llvm::cast<clang::FunctionDecl>(found.getRepresentativeDecl());
    clang::Expr *callee =
        new (context) clang::DeclRefExpr(context, function, false, function->getType(), clang::VK_LValue, place);
    callee = cast(callee, context.getPointerType(function->getType()), clang::CK_FunctionToPointerDecay);
    return clang::CallExpr::Create(context, callee, arguments, function->getReturnType(), clang::VK_PRValue, place, {});
  }

  clang::Sema &sema;
  clang::ASTContext &context;
  clang::SourceLocation place;
};

}  // namespace hipspv
