// Respells what nvcc's parser takes and clang's does not, before clang reads a file. Lines stay.
//
//   kernel << <1, 1 >> >()      kernel <<< 1, 1 >>> ()
//   __device__ __shared__       __shared__
//   #pragma unroll              nothing, if no loop follows
//   Outer<T>::inner<N>(x);      Outer<T>::template inner<N>(x);
#pragma once

#include <clang/Lex/Lexer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

#include <string>
#include <vector>

namespace hipspv {

class Respelling {
 public:
  Respelling(llvm::StringRef source, const clang::LangOptions &language) : source(source), text(source) {
    clang::Lexer lexer({}, language, source.begin(), source.begin(), source.end());
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
      words.push_back({{lexer.getBufferLocation() - token.getLength(), token.getLength()}, token.isAtStartOfLine()});
    }
    for (size_t i = 0; i < words.size(); i++) {
      if (at(i).starts_with('<')) joinLaunch(i);
      if (at(i) == "__device__" && (at(i + 1) == "__shared__" || at(i - 1) == "__shared__")) blank(i);
      if (at(i) == "#" && at(i + 1) == "pragma" && at(i + 2) == "unroll") dropStrayUnroll(i);
    }
    // Last and backwards, as it moves the text.
    for (size_t i = words.size(); i-- > 0;) {
      if (callsMemberTemplate(i)) text.insert(offset(i), "template ");
    }
  }

  const std::string &result() const { return text; }

 private:
  struct Word {
    llvm::StringRef spelling;
    bool beginsLine;
  };

  // Empty outside the file.
  llvm::StringRef at(size_t i) const { return i < words.size() ? words[i].spelling : ""; }
  size_t offset(size_t i) const { return at(i).data() - source.data(); }
  void blank(size_t i) { text.replace(offset(i), at(i).size(), at(i).size(), ' '); }
  bool isOnly(size_t i, char sign) const {
    return !at(i).empty() && at(i).find_first_not_of(sign) == std::string::npos;
  }

  void joinLaunch(size_t first) {
    if (at(first - 1) == "operator" || isOnly(first - 1, '<')) return;
    size_t end = first, signs = 0;
    while (isOnly(end, '<')) signs += at(end++).size();
    if (signs != 3) return;
    for (size_t depth = 0, i = end, closing = 0; i < words.size() && at(i) != ";"; i++) {
      if (at(i) == "(" && depth == 0 && closing >= 3) {
        gather(offset(end - 1) + at(end - 1).size(), '<');
        return gather(offset(i - 1) + at(i - 1).size(), '>');
      }
      depth += (at(i) == "(") - (at(i) == ")");
      closing = isOnly(i, '>') ? closing + at(i).size() : 0;
    }
  }

  // Moves the last three of `sign` before `end` together, if only white space parts them.
  void gather(size_t end, char sign) {
    size_t begin = end;
    for (int found = 0; found < 3; found += text[begin] == sign) {
      if (text[--begin] != sign && !clang::isWhitespace(text[begin]) && text[begin] != '\\') return;
    }
    std::string spaces = text.substr(begin, end - begin);
    llvm::erase(spaces, sign);
    text.replace(begin, end - begin, std::string(3, sign) + spaces);
  }

  void dropStrayUnroll(size_t first) {
    size_t next = first + 1;
    while (next < words.size() && !words[next].beginsLine) next++;
    llvm::StringRef word = at(next);
    // A macro may stand for a loop.
    bool mayBeMacro = word == word.upper() ? !word.empty() && clang::isAsciiIdentifierStart(word[0])
                                           : at(next + 1) == "(" && word != "if" && word != "switch";
    if (mayBeMacro || word == "for" || word == "while" || word == "do" || word == "#") return;
    // An empty pragma is ignored.
    for (size_t i = first + 2; i < next; i++) blank(i);
  }

  // The word after the one that closes the `<` at `i`, or before the one that opens the `>` if `step` is -1. None if
  // they hold more than plain arguments, and so may be comparisons.
  std::optional<size_t> pastArguments(size_t i, int step) const {
    for (int depth = 0; i < words.size(); i += step) {
      if (isOnly(i, '<') || isOnly(i, '>'))
        depth += (isOnly(i, '<') ? step : -step) * int(at(i).size());
      else if (!clang::isAsciiIdentifierContinue(at(i)[0]) && at(i) != "," && at(i) != "::")
        break;
      if (depth <= 0) return depth == 0 ? std::optional(i + step) : std::nullopt;
    }
    return std::nullopt;
  }

  bool callsMemberTemplate(size_t name) const {
    if (at(name - 1) != "::" || !isOnly(name - 2, '>') || at(name + 1) != "<" || at(name) == "operator") return false;
    std::optional<size_t> after = pastArguments(name + 1, 1), outer = pastArguments(name - 2, -1);
    if (!after || !outer || at(*after) != "(") return false;
    while (at(*outer - 1) == "::") *outer -= 2;
    // Before a declarator there is a type.
    return llvm::is_contained({";", "{", "}", "=", "(", "return"}, at(*outer - 1)) && at(*outer) != at(name);
  }

  llvm::StringRef source;
  std::string text;
  std::vector<Word> words;
};

// Respells the main file, and each header that is not the system's.
class Respeller : public clang::PPCallbacks {
 public:
  explicit Respeller(clang::Preprocessor &preprocessor) : preprocessor(preprocessor) {
    clang::SourceManager &sources = preprocessor.getSourceManager();
    respell(sources.getFileEntryRefForID(sources.getMainFileID()));
  }

  void InclusionDirective(clang::SourceLocation, const clang::Token &, llvm::StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef file, llvm::StringRef, llvm::StringRef, const clang::Module *,
                          bool, clang::SrcMgr::CharacteristicKind kind) override {
    if (!clang::SrcMgr::isSystem(kind)) respell(file);
  }

 private:
  void respell(clang::OptionalFileEntryRef file) {
    if (!file || !seen.insert(&file->getFileEntry()).second) return;
    clang::SourceManager &sources = preprocessor.getSourceManager();
    std::optional<llvm::MemoryBufferRef> buffer = sources.getMemoryBufferForFileOrNone(*file);
    if (!buffer) return;
    Respelling respelling(buffer->getBuffer(), preprocessor.getLangOpts());
    if (respelling.result() == buffer->getBuffer()) return;
    sources.overrideFileContents(*file, llvm::MemoryBuffer::getMemBufferCopy(respelling.result(), file->getName()));
  }

  clang::Preprocessor &preprocessor;
  llvm::SmallPtrSet<const clang::FileEntry *, 16> seen;
};

}  // namespace hipspv
