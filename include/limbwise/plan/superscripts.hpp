// Recognises a prime whose superscripts were lost in pasting, such as "2448 - 2224 - 1". Taken as written,
// that is the prime 223.
#pragma once

#include "limbwise/core/expression.hpp"
#include "limbwise/plan/primality.hpp"

namespace limbwise::detail {

// An expression with a caret after the first digit of some numbers. Empty if there is no such reading.
struct Restored {
  static constexpr std::size_t kCapacity = 160;
  char text[kCapacity]{};
};

namespace {

// A reading is a set of these flags. Each names the numbers that stay as they are written.
inline constexpr int kKeepLast = 1;
inline constexpr int kKeepBeforeTimes = 2;
inline constexpr int kKeepAfterTimes = 4;
inline constexpr int kReadingCount = 8;

// The first character of `text` in ASCII, which compilers print legibly. 0 for a byte of any other character.
constexpr char to_ascii(std::string_view text) {
  for (const std::string_view sign : kMinusSigns) {
    if (text.starts_with(sign)) return '-';
  }
  for (const std::string_view sign : kTimesSigns) {
    if (text.starts_with(sign)) return '*';
  }
  return static_cast<unsigned char>(text[0]) < 0x80 ? text[0] : '\0';
}

// How many of a number's digits can be the base of a power of 2, 3 or 10. 0 if it cannot be such a power.
constexpr std::size_t count_base_digits(std::string_view number) {
  const std::size_t count = number.starts_with("10") ? 2 : 1;
  const bool has_base =
      count == 2 || number.starts_with('2') || (number.starts_with('3') && number.size() > 2);
  return has_base && number.size() > count && number.size() <= count + 4 && number[count] > '0' &&
                 number[count] <= '9'
             ? count
             : 0;
}

// The flags that would keep the number from `begin` to `end` as it is written.
constexpr int get_position_flags(std::string_view text, std::size_t begin, std::size_t end) {
  constexpr auto kAbsent = std::string_view::npos;
  const std::size_t previous = text.find_last_of("+-*", begin);
  const std::size_t next = text.find_first_of("+-*", end);
  const int flags = previous != kAbsent && text[previous] == '*' ? kKeepAfterTimes : 0;
  if (next == kAbsent) return flags | kKeepLast;
  return text[next] == '*' ? flags | kKeepBeforeTimes : flags;
}

// `text` is ASCII. A long product, such as CSIDH's of small primes, has no reading, and nor has a product of
// numbers with two digits.
constexpr Restored insert_carets(std::string_view text, int reading) {
  Restored restored;
  std::size_t size = 0;
  int product_count = 0;
  std::size_t longest_power = 0;
  for (std::size_t index = 0; index < text.size();) {
    const std::string_view number = text.substr(index, text.find_first_not_of("0123456789_'", index) - index);
    const bool is_kept = (get_position_flags(text, index, index + number.size()) & reading) != 0;
    const std::size_t base_size = is_kept ? 0 : count_base_digits(number);
    if (base_size != 0 && number.size() > longest_power) longest_power = number.size();
    if (text[index] == '*') ++product_count;
    restored.text[size++] = text[index++];
    for (std::size_t i = 1; i < number.size(); ++i) {
      if (i == base_size) restored.text[size++] = '^';
      restored.text[size++] = text[index++];
    }
  }
  return product_count <= 3 && longest_power > (product_count == 0 ? 0 : 2) ? restored : Restored{};
}

// Only a short sum without powers has readings.
constexpr Restored restore_superscripts(std::string_view typed, int reading) {
  constexpr auto kAbsent = std::string_view::npos;
  if (typed.size() > Restored::kCapacity * 2 / 3 || typed.find_first_of("^xX") != kAbsent ||
      typed.find("**") != kAbsent)
    return {};
  char ascii[Restored::kCapacity]{};
  std::size_t size = 0;
  for (std::size_t i = 0; i < typed.size(); ++i) {
    if (const char next = to_ascii(typed.substr(i)); next != '\0') ascii[size++] = next;
  }
  const std::string_view text(ascii, size);
  return text.find_first_of("+-") == kAbsent ? Restored{} : insert_carets(text, reading);
}

// Above kMaxTestedBits it only divides by small numbers.
constexpr bool is_likely_prime(const Restored& restored) {
  if (restored.text[0] == '\0') return false;
  const Evaluation result = ExpressionReader(restored.text).evaluate();
  const Integer& value = result.value;
  return result.fault == SyntaxFault::none && check_prime(value) == ValueFault::none &&
         (!needs_compile_time_test(value) || ProbablePrimeTest<kMaxTestedBits>(value).strong_to_base_two());
}

// The first reading that is likely to be prime. Each has its own share of the compiler's step limit.
template <Text Expression, int Reading = 0>
constexpr Restored find_intended_prime() {
  constexpr Restored kRestored = restore_superscripts(Expression.view(), Reading);
  if constexpr (is_likely_prime(kRestored)) {
    return kRestored;
  } else if constexpr (Reading + 1 < kReadingCount) {
    return find_intended_prime<Expression, Reading + 1>();
  } else {
    return {};
  }
}

// Compilers print the template argument, and so the suggestion, beside the message.
template <Restored DidYouMean>
constexpr void report_lost_superscripts() {
  static_assert(DidYouMean.text[0] == '\0',
                "limbwise: this prime seems to have lost its superscripts. Write each power with ^, such as "
                "2^448 for 2448. If you mean the small number, write its value");
}

}  // namespace
}  // namespace limbwise::detail
