// Containers for compile-time code, where std::vector is many times slower.
#pragma once

namespace limbwise::detail {

template <class Item, int Capacity>
struct List {
  Item item[Capacity]{};
  int size = 0;

  constexpr void push(const Item& value) { item[size++] = value; }
  constexpr Item pop() { return item[--size]; }
  constexpr Item& operator[](int index) { return item[index]; }
  constexpr const Item& operator[](int index) const { return item[index]; }
  [[nodiscard]] constexpr const Item* begin() const { return item; }
  [[nodiscard]] constexpr const Item* end() const { return item + size; }
};

// Zeroed items, as many as one job needs. A List would cost the compiler its whole capacity.
template <class Item>
struct Allocation {
  constexpr explicit Allocation(int count) : item(new Item[static_cast<unsigned>(count)]{}) {}
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  constexpr ~Allocation() { delete[] item; }

  Item* item;
};

}  // namespace limbwise::detail
