// libFuzzer's target, for the property that LIMBWISE_PROPERTY names.
#include <cstdlib>

#include "properties/properties.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace limbwise::test;
  static const Property kChosen = [] {
    const char* const name = std::getenv("LIMBWISE_PROPERTY");
    const auto* const found =
        std::ranges::find(kProperties, std::string_view(name == nullptr ? "" : name), &Property::name);
    require(found != std::end(kProperties),
            "LIMBWISE_PROPERTY is formulas, decoding, verification or parser");
    return *found;
  }();
  kChosen.check(Input({bytes, size}));
  return 0;
}
