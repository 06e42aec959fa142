// A plugin for qemu that hashes the address of every block of instructions run, and of every load and store.
#include <unistd.h>

#include <cstdlib>

#include "trust/machine.hpp"

// As much of qemu's interface as this takes, since Debian ships no header for it.
extern "C" {
struct Block;
struct Instruction;
using OnBlock = void (*)(unsigned cpu, void* data);
using OnAccess = void (*)(unsigned cpu, std::uint32_t kind, std::uint64_t address, void* data);
using OnSystemCall = void (*)(std::uint64_t plugin, unsigned cpu, std::int64_t number, std::uint64_t first);
void qemu_plugin_register_vcpu_tb_trans_cb(std::uint64_t plugin, void (*)(std::uint64_t, Block*));
void qemu_plugin_register_vcpu_tb_exec_cb(Block*, OnBlock, int flags, std::uintptr_t data);
void qemu_plugin_register_vcpu_mem_cb(Instruction*, OnAccess, int flags, int directions, void* data);
void qemu_plugin_register_vcpu_syscall_cb(std::uint64_t plugin, OnSystemCall);
std::uint64_t qemu_plugin_tb_vaddr(const Block*);
std::size_t qemu_plugin_tb_n_insns(const Block*);
Instruction* qemu_plugin_tb_get_insn(const Block*, std::size_t index);
}

namespace {

constexpr int kLoadsAndStores = 3;
std::uint64_t trace = 0;

void add(std::uint64_t address) { trace = (trace ^ (trace >> 32) ^ address) * 0x9e37'79b9'7f4a'7c15; }

void instrument(std::uint64_t /*plugin*/, Block* block) {
  qemu_plugin_register_vcpu_tb_exec_cb(
      block, [](unsigned /*cpu*/, void* start) { add(reinterpret_cast<std::uintptr_t>(start)); }, 0,
      qemu_plugin_tb_vaddr(block));
  for (std::size_t i = 0; i < qemu_plugin_tb_n_insns(block); ++i) {
    qemu_plugin_register_vcpu_mem_cb(
        qemu_plugin_tb_get_insn(block, i),
        [](unsigned /*cpu*/, std::uint32_t /*kind*/, std::uint64_t address, void* /*data*/) { add(address); },
        0, kLoadsAndStores, nullptr);
  }
}

void answer(std::uint64_t /*plugin*/, unsigned /*cpu*/, std::int64_t number, std::uint64_t descriptor) {
  if (number != limbwise::trust::kTraceRequest) return;
  if (write(static_cast<int>(descriptor), &trace, sizeof trace) < 0) std::abort();
  trace = 0;
}

}  // namespace

extern "C" {
int qemu_plugin_version = 1;

int qemu_plugin_install(std::uint64_t plugin) {
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, instrument);
  qemu_plugin_register_vcpu_syscall_cb(plugin, answer);
  return 0;
}
}
