// Gives a program's registers few places, by using each again once its value is dead.
#pragma once

#include "limbwise/plan/program.hpp"

namespace limbwise::detail {

// Of one instruction.
struct Places {
  std::uint16_t result;
  std::uint16_t a;
  std::uint16_t b;
  std::uint16_t c;
};

// kZero keeps place 0.
template <int Size>
struct Slots {
  consteval explicit Slots(const Program& program) {
    int last_use[Size]{};
    for (int i = 1; i < Size; ++i)
      last_use[i] = last_use[program.code[i].a] = last_use[program.code[i].b] = last_use[program.code[i].c] =
          i;
    std::uint16_t vacant[Size]{};
    int vacancies = 0;
    for (int i = 1; i < Size; ++i) {
      const Instruction& step = program.code[i];
      of[i] = {.result = vacancies > 0 ? vacant[--vacancies] : count++,
               .a = of[step.a].result,
               .b = of[step.b].result,
               .c = of[step.c].result};
      const Reg named[] = {step.a, step.b, step.c, i};
      for (const Reg reg : named) {
        if (reg == kZero || last_use[reg] != i) continue;
        vacant[vacancies++] = of[reg].result;
        last_use[reg] = 0;
      }
    }
  }

  Places of[Size]{};
  std::uint16_t count = 1;
};

}  // namespace limbwise::detail
