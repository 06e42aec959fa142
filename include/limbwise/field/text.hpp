// Elements as text.
#pragma once

#include <ios>
#include <string>

#include "limbwise/field/fp2.hpp"

namespace limbwise {

/// Two lower-case digits for each byte of F::Bytes, most significant first. Constant-time.
template <detail::SingleElement F, class = detail::ThisFile>
[[nodiscard]] std::string to_hex(const F& x) {
  const typename F::Bytes bytes = x.to_bytes(std::endian::big);
  std::string text(2 * bytes.size(), '0');
  for (std::size_t i = 0; i < text.size(); ++i) {
    const detail::Word digit = (detail::Word{bytes[i / 2]} >> (i % 2 == 0 ? 4 : 0)) & 15;
    text[i] = static_cast<char>('0' + digit + (detail::mask_from_bit((9 - digit) >> 8) & ('a' - '0' - 10)));
  }
  return text;
}

/// The value below p, in decimal. Its length depends on the value, so this makes the value public.
template <detail::SingleElement F, class = detail::ThisFile>
[[nodiscard]] std::string to_string(const F& x) {
  typename F::Bytes bytes = x.to_bytes(std::endian::big);
  LIMBWISE_DECLASSIFY(&bytes, sizeof bytes);
  constexpr unsigned kDigits = 7;
  constexpr unsigned kDivisor = 10'000'000;
  std::string text(kDigits * ((3 * bytes.size() / kDigits) + 1), '0');
  for (std::size_t end = text.size(); end != 0; end -= kDigits) {
    unsigned rest = 0;
    for (std::uint8_t& byte : bytes) {
      rest = (rest << 8) | byte;
      byte = static_cast<std::uint8_t>(rest / kDivisor);
      rest %= kDivisor;
    }
    for (std::size_t at = end; rest != 0; rest /= 10) text[--at] = static_cast<char>('0' + (rest % 10));
  }
  return text.erase(
      0, text.find_first_not_of('0') < text.size() ? text.find_first_not_of('0') : text.size() - 1);
}

/// Prints to_string(x), or under std::hex to_hex(x), which follows std::showbase and std::uppercase.
template <class Character, detail::SingleElement F, class = detail::ThisFile>
std::basic_ostream<Character>& operator<<(std::basic_ostream<Character>& stream, const F& x) {
  const auto has = [&](std::ios::fmtflags flag) { return (stream.flags() & flag) != 0; };
  std::string text = has(std::ios::hex) ? (has(std::ios::showbase) ? "0x" : "") + to_hex(x) : to_string(x);
  for (char& character : text)
    character =
        static_cast<char>(has(std::ios::uppercase) ? character & ~((character >> 1) & 0x20) : character);
  return stream << std::basic_string<Character>(text.begin(), text.end());
}

template <class Character, class F, int NonSquare, class = detail::ThisFile>
std::basic_ostream<Character>& operator<<(std::basic_ostream<Character>& stream, const Fp2<F, NonSquare>& x) {
  return stream << x.c0 << " + " << x.c1 << "*i";
}

}  // namespace limbwise
