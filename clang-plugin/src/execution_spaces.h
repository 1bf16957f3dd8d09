// Under nvcc, all declarations of a function share their execution spaces. clang would take each for an overload.
//
//   __host__ __device__ int f();
//   int f() { … }                    becomes    __host__ __device__ int f() { … }
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>

namespace hipspv {

// A function that names no space has `kUnstated`.
enum Spaces : unsigned { kUnstated = 0, kHost = 1, kDevice = 2, kGlobal = 4 };

template <class Attribute>
bool states(const clang::FunctionDecl &function) {
  return llvm::any_of(function.specific_attrs<Attribute>(), [](auto *it) { return !it->isImplicit(); });
}

inline unsigned spacesOf(const clang::FunctionDecl &function) {
  return states<clang::CUDAHostAttr>(function) * kHost | states<clang::CUDADeviceAttr>(function) * kDevice |
         states<clang::CUDAGlobalAttr>(function) * kGlobal;
}

template <class Attribute>
void state(clang::FunctionDecl &function) {
  if (states<Attribute>(function)) return;
  function.dropAttr<Attribute>();
  function.addAttr(Attribute::Create(function.getASTContext(), function.getLocation()));
}

inline void addSpaces(clang::FunctionDecl &function, unsigned spaces) {
  if (spaces & kHost) state<clang::CUDAHostAttr>(function);
  if (spaces & kDevice) state<clang::CUDADeviceAttr>(function);
  if (spaces & kGlobal) state<clang::CUDAGlobalAttr>(function);
}

inline unsigned orHost(unsigned spaces) { return spaces ? spaces : kHost; }

// One function for each side, which clang allows. Our headers give the device its C library so.
inline bool arePair(const clang::FunctionDecl &earlier, const clang::FunctionDecl &later) {
  unsigned first = spacesOf(earlier), second = spacesOf(later);
  if ((orHost(first) ^ orHost(second)) != (kHost | kDevice)) return false;
  if (later.getQualifier()) return false;
  const clang::SourceManager &sources = later.getASTContext().getSourceManager();
  return (first && second) || earlier.isDefined() || later.isCXXClassMember() ||
         sources.isInSystemHeader(earlier.getLocation()) || sources.isInSystemHeader(later.getLocation());
}

inline void unite(clang::FunctionDecl &earlier, clang::FunctionDecl &later) {
  unsigned first = spacesOf(earlier), second = spacesOf(later), all = first | second;
  // clang reports a kernel that is declared for one side as well.
  if (all & kGlobal && all != kGlobal) return;
  if (!first && all != kGlobal && earlier.isReferenced()) all |= kHost;
  addSpaces(later, all);
  for (clang::FunctionDecl *declaration : earlier.redecls()) addSpaces(*declaration, all);
}

inline clang::DeclContextLookupResult namesakes(clang::FunctionDecl &function) {
  return function.getDeclContext()->getRedeclContext()->lookup(function.getDeclName());
}

// The spaces of the templates among `declarations`, if all agree.
template <class Declarations>
unsigned spacesOfTemplates(const Declarations &declarations) {
  std::optional<unsigned> common;
  for (clang::NamedDecl *declaration : declarations) {
    auto *pattern = llvm::dyn_cast<clang::FunctionTemplateDecl>(declaration->getUnderlyingDecl());
    if (!pattern) continue;
    unsigned spaces = spacesOf(*pattern->getTemplatedDecl());
    if (common && common != spaces) return kUnstated;
    common = spaces;
  }
  return common.value_or(kUnstated);
}

inline bool isExplicitSpecialisation(const clang::FunctionDecl &function) {
  unsigned lists = function.getNumTemplateParameterLists();
  return lists && function.getTemplateParameterList(lists - 1)->empty() && !function.getDescribedFunctionTemplate();
}

// `function` has its type and attributes, and clang has not yet looked for its earlier declarations.
inline void shareExecutionSpaces(clang::Sema &sema, clang::FunctionDecl &function) {
  if (function.isInvalidDecl() || !function.getDeclName() || function.getDeclContext()->isFunctionOrMethod()) return;
  unsigned spaces = spacesOf(function);
  llvm::SmallVector<clang::FunctionDecl *> alike, others;
  for (clang::NamedDecl *declaration : namesakes(function)) {
    clang::FunctionDecl *earlier = declaration->getAsFunction();
    if (!earlier || earlier->isImplicit() || earlier->isInvalidDecl()) continue;
    (orHost(spacesOf(*earlier)) == orHost(spaces) ? alike : others).push_back(earlier);
  }
  auto isSame = [&](clang::FunctionDecl *earlier) {
    return !sema.IsOverload(&function, earlier, /*UseMemberUsingDeclRules=*/false, /*ConsiderCudaAttrs=*/false);
  };
  auto *earlier = llvm::find_if(others, isSame);
  if (earlier != others.end()) {
    if (!arePair(**earlier, function) && llvm::none_of(alike, isSame)) unite(**earlier, function);
  } else if (isExplicitSpecialisation(function)) {
    unsigned inherited = spacesOfTemplates(namesakes(function));
    if ((spaces | inherited) == inherited) addSpaces(function, inherited);
  } else if (!spaces && function.getFriendObjectKind() && spacesOfTemplates(namesakes(function)) == kGlobal) {
    // Within a class template, a friend's type cannot be compared yet.
    addSpaces(function, kGlobal);
  }
}

// A function for both sides may call the host's as long as no kernel calls it, and clang checks only what it emits.
inline void emitOnlyIfCalled(clang::FunctionDecl &function) {
  if (spacesOf(function) == (kHost | kDevice)) function.setImplicitlyInline();
}

}  // namespace hipspv
