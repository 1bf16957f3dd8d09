// Lets `asm` statements hold PTX, which then reach the IR as they are written, for spirv-lower to translate.
//
// clang asks its target which constraints and escapes exist. The target's class is private to clang, so it cannot be
// derived from: the one object gets a copy of its virtual table instead, with two entries replaced.
#pragma once

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/TargetInfo.h>

#include <cstring>
#include <vector>

namespace hipspv {

class PtxTarget : clang::TargetInfo {
 public:
  static void adopt(clang::TargetInfo &target) {
    void **&table = *reinterpret_cast<void ***>(&target);
    static std::vector<void *> copy;
    copy.assign(table - kPrefix, table + slot(&PtxTarget::endOfTable));
    table = copy.data() + kPrefix;
    void *&constraints = table[slot(&TargetInfo::validateAsmConstraint)];
    validateOthers = reinterpret_cast<decltype(validateOthers)>(constraints);
    constraints = reinterpret_cast<void *>(validateConstraint);
    table[slot(&TargetInfo::handleAsmEscapedChar)] = reinterpret_cast<void *>(handleEscape);
  }

 private:
  // In the Itanium ABI, an offset and the type's description precede the table's functions.
  static constexpr size_t kPrefix = 2;
  virtual void endOfTable() = 0;

  // In that ABI, a pointer to a virtual function begins with the offset of its entry, which may have 1 added.
  template <class Member>
  static size_t slot(Member member) {
    size_t offset;
    std::memcpy(&offset, &member, sizeof offset);
    return offset / sizeof(void *);
  }

  static inline bool (*validateOthers)(const TargetInfo *, const char *&, ConstraintInfo &);

  // `r` and `n` are every target's.
  static bool validateConstraint(const TargetInfo *target, const char *&name, ConstraintInfo &info) {
    if (!llvm::StringRef("chlqfdC").contains(*name)) return validateOthers(target, name, info);
    info.setAllowsRegister();
    return true;
  }

  // PTX has no operand modifiers, so `%laneid` and `%r1` are names.
  static std::optional<std::string> handleEscape(const TargetInfo *, char next) {
    if (!clang::isAsciiIdentifierStart(next)) return std::nullopt;
    return std::string{'%', next};
  }
};

}  // namespace hipspv
