// Collects what a piece of code prints.
#pragma once

#include <unistd.h>

#include <string>

#include "check.h"

inline std::string read_all(FILE *file) {
  std::string text;
  for (int c; (c = fgetc(file)) != EOF;) text += char(c);
  return text;
}

// Standard output and standard error, in one.
template <class Action>
std::string output_of(Action action) {
  FILE *file = tmpfile();
  fflush(stdout);
  const int out = dup(STDOUT_FILENO), error = dup(STDERR_FILENO);
  dup2(fileno(file), STDOUT_FILENO), dup2(fileno(file), STDERR_FILENO);
  action();
  fflush(stdout);
  dup2(out, STDOUT_FILENO), dup2(error, STDERR_FILENO);
  close(out), close(error);
  rewind(file);
  std::string text = read_all(file);
  fclose(file);
  return text;
}

inline int occurrences(const std::string &text, const std::string &part) {
  int count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += part.size()) ++count;
  return count;
}
