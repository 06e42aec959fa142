// Evaluates integer expressions such as "2^255 - 19" at compile time.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "limbwise/core/integer.hpp"

namespace limbwise::detail {

// A string literal as a template argument.
template <std::size_t Size>
struct Text {
  consteval Text(const char (&literal)[Size]) {  // NOLINT(google-explicit-constructor)
    for (std::size_t i = 0; i < Size; ++i) characters[i] = literal[i];
  }
  // Unquoted, 2^130 - 5 would be 127. The compiler's message quotes this parameter's name.
  template <std::integral WriteTheNumberInQuotes>
  Text(WriteTheNumberInQuotes) = delete;
  [[nodiscard]] constexpr std::string_view view() const { return {characters, Size - 1}; }
  char characters[Size]{};
};

template <std::integral Unquoted>
Text(Unquoted) -> Text<1>;

enum class SyntaxFault : std::uint8_t {
  none,
  number_expected,
  operator_expected,
  unclosed_bracket,
  nested_too_deeply,
  negative_exponent
};

namespace {

inline constexpr std::string_view kMinusSigns[] = {"-", "\u2212", "\u2013"};
inline constexpr std::string_view kTimesSigns[] = {"*", "\u00d7", "\u00b7", "\u22c5"};

struct Evaluation {
  Integer value;
  SyntaxFault fault = SyntaxFault::none;
  int position = 0;  // of the fault, counting bytes from 1
};

// Also takes what a formula picks up when it is pasted from a paper or a standard: line breaks, Unicode
// minus and times signs, LaTeX braces, and hexadecimal in groups.
class ExpressionReader {
 public:
  static constexpr int kMaxDepth = 32;

  constexpr explicit ExpressionReader(std::string_view text) : text_(text) {}

  constexpr Evaluation evaluate() {
    result_.value = sum(0);
    skip_space();
    if (at_ < text_.size()) fail(SyntaxFault::operator_expected);
    return result_;
  }

 private:
  constexpr Integer sum(int depth) {
    Integer value = product(depth);
    while (true) {
      if (take("+")) {
        value = value + product(depth);
      } else if (take_any(kMinusSigns)) {
        value = value - product(depth);
      } else {
        return value;
      }
    }
  }

  constexpr Integer product(int depth) {
    Integer value = signed_power(depth);
    while (take_any(kTimesSigns)) value = value * signed_power(depth);
    return value;
  }

  constexpr Integer signed_power(int depth) {
    if (depth > kMaxDepth) return fail(SyntaxFault::nested_too_deeply);
    if (take_any(kMinusSigns)) return -signed_power(depth + 1);
    const Integer base = atom(depth);
    if (!take("^") && !take("**")) return base;
    const Integer exponent = signed_power(depth + 1);
    return exponent.negative() ? fail(SyntaxFault::negative_exponent) : power(base, exponent);
  }

  constexpr Integer atom(int depth) {
    constexpr std::string_view kBrackets = "()[]{}";
    for (std::size_t i = 0; i < kBrackets.size(); i += 2) {
      if (!take(kBrackets.substr(i, 1))) continue;
      const Integer value = sum(depth + 1);
      return take(kBrackets.substr(i + 1, 1)) ? value : fail(SyntaxFault::unclosed_bracket);
    }
    return number(take("0x") || take("0X") ? 16 : 10);
  }

  constexpr Integer number(Word base) {
    skip_space();
    if (digit() >= base) return fail(SyntaxFault::number_expected);
    Integer value;
    while (digit() < base) {
      // A word of digits at a time keeps a 4096-bit literal within the compilers' step limits.
      Word chunk = 0;
      Word scale = 1;
      for (; digit() < base && scale < (Word{1} << 56); scale *= base) {
        chunk = (chunk * base) + digit();
        ++at_;
        if (next() == '_' || next() == '\'') ++at_;
        if (base == 16) skip_space();
      }
      value = (Integer(scale) * value) + Integer(chunk);
    }
    return value;
  }

  [[nodiscard]] constexpr char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  // 16 if the next character is no digit.
  [[nodiscard]] constexpr Word digit() const {
    const char c = next();
    if (c >= '0' && c <= '9') return static_cast<Word>(c - '0');
    const int lower = c | 0x20;
    return lower >= 'a' && lower <= 'f' ? static_cast<Word>(lower - 'a') + 10 : 16;
  }

  constexpr void skip_space() {
    while (true) {
      const char c = next();
      if (c == ' ' || (c >= '\t' && c <= '\r')) {
        ++at_;
      } else if (digit() < 16 || !(match("\u00a0") || match("\u2009") || match("\ufeff"))) {
        return;
      }
    }
  }

  constexpr bool match(std::string_view token) {
    if (next() != token[0] || !text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }
  constexpr bool take(std::string_view token) {
    skip_space();
    return match(token);
  }
  constexpr bool take_any(std::span<const std::string_view> tokens) {
    std::size_t index = 0;
    while (index < tokens.size() && !take(tokens[index])) ++index;
    return index < tokens.size();
  }

  // Keeps the first fault and stops reading.
  constexpr Integer fail(SyntaxFault fault) {
    if (result_.fault == SyntaxFault::none) {
      result_.fault = fault;
      result_.position = static_cast<int>(at_) + 1;
    }
    at_ = text_.size();
    return {};
  }

  std::string_view text_;
  std::size_t at_ = 0;
  Evaluation result_;
};

}  // namespace
}  // namespace limbwise::detail
