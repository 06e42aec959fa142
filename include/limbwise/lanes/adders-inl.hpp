// Sums of large integers that find a whole vector's carries at once. Compiled once for each target; no
// include guard.

namespace limbwise::detail {
namespace {
namespace LIMBWISE_TARGET {

// A limb's sum generates a carry, propagates one, or does neither. Each method makes a short sum in a
// general-purpose register whose digits do the same, and reads the carries off that.
template <int MaxLanes>
class VectorAdder {
  using Tag = hn::CappedTag<Word, MaxLanes>;
  using Vector = hn::Vec<Tag>;
  using ByteTag = hn::Rebind<std::uint8_t, Tag>;

 public:
  // Adds x, y or its complement, and a carry, over as many of `count` limbs as fill whole vectors. Returns
  // how many that is.
  template <Addition Method, int Radix, bool Complement>
  [[gnu::flatten, gnu::noinline]] static int add(Word* sum, const Word* x, const Word* y, int count,
                                                 Word& carry) {
    const Vector ones = hn::Set(Tag(), low_mask(Radix));
    Word carried = carry;
    const int whole = count & -lanes();
#pragma GCC unroll 4
    for (int at = 0; at < whole; at += lanes()) {
      const Vector left = hn::LoadU(Tag(), x + at);
      const Vector right = hn::LoadU(Tag(), y + at);
      const Vector sums = hn::Add(left, Complement ? hn::Xor(right, ones) : right);
      const auto generates = Radix == kWordBits ? hn::Lt(sums, left) : hn::Gt(sums, ones);
      const Vector limbs = hn::Add(sums, carries<Method, Radix>(sums, generates, carried));
      hn::StoreU(Radix == kWordBits ? limbs : hn::And(limbs, ones), Tag(), sum + at);
    }
    carry = carried;
    return whole;
  }

 private:
  static int lanes() {
    record_frame_if_unoptimised();
    return static_cast<int>(hn::Lanes(Tag()));
  }

  template <Addition Method, int Radix>
  LIMBWISE_HOT static Vector carries(Vector sums, hn::Mask<Tag> generates, Word& carry) {
    if constexpr (Method == Addition::kogge_stone) {
      return by_masks(generates, hn::Eq(sums, hn::Set(Tag(), low_mask(Radix))), carry);
    } else if constexpr (Method == Addition::population_count) {
      // Rows 1 and 2 of table II in Ren, Suda and Suppakitpaisarn. Only a sum that propagates has Radix ones.
      const Vector raised = hn::And(hn::VecFromMask(Tag(), generates),
                                    hn::Set(Tag(), Word{Radix == kWordBits ? Radix + 1 : Radix}));
      return by_bytes<255 - Radix>(hn::Add(hn::PopulationCount(sums), raised), carry);
    } else {
      // Row 3, which gives 0, 1 or 2.
      const Vector clipped = hn::SaturatedAdd(sums, hn::Set(Tag(), ~low_mask(Radix) - 1));
      return by_bytes<254>(hn::SaturatedSub(clipped, hn::Set(Tag(), ~Word{2})), carry);
    }
  }

  LIMBWISE_HOT static Word bits_of(hn::Mask<Tag> mask) {
    std::uint8_t bytes[8];
    hn::StoreMaskBits(Tag(), mask, bytes);
    return bytes[0];
  }

  // A bit for each lane.
  LIMBWISE_HOT static Vector by_masks(hn::Mask<Tag> generates, hn::Mask<Tag> propagates, Word& carry) {
    const Word passing = bits_of(propagates);
    const Word total = opaque((2 * bits_of(generates)) + passing) + carry;
    carry = total >> lanes();
    static constexpr Word kLaneBits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    // A selection by a secret mask could become a masked load.
    const hn::Repartition<std::uint32_t, Tag> halves;
    const Vector own_bit = hn::And(hn::Set(Tag(), total ^ passing), hn::LoadU(Tag(), kLaneBits));
    return hn::BitCast(Tag(), hn::Min(hn::BitCast(halves, own_bit), hn::Set(halves, 1)));
  }

  // The paper's ProposedAdd: a byte for each lane, to which a constant is added.
  template <Word Addend>
  LIMBWISE_HOT static Vector by_bytes(Vector digits, Word& carry) {
    const auto bytes = hn::TruncateTo(ByteTag(), digits);
    Word packed = 0;
    hn::StoreU(bytes, ByteTag(), reinterpret_cast<std::uint8_t*>(&packed));
    const Word addend = Addend * 0x0101'0101'0101'0101 & low_mask(8 * lanes());
    const Word total = packed + addend + carry;
    carry = (((packed & addend) | ((packed | addend) & ~total)) >> ((8 * lanes()) - 1)) & 1;
    const auto gained = hn::Sub(hn::LoadU(ByteTag(), reinterpret_cast<const std::uint8_t*>(&total)), bytes);
    return hn::PromoteTo(Tag(), hn::Sub(gained, hn::Set(ByteTag(), static_cast<std::uint8_t>(Addend))));
  }
};

}  // namespace LIMBWISE_TARGET
}  // namespace
}  // namespace limbwise::detail
