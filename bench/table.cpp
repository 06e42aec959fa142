#include "table.hpp"

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <regex>

namespace limbwise::bench {
namespace {

// Two runs of one row differ by about this much.
constexpr double kClearlyFaster = 1.03;

struct Entry {
  std::string row;
  std::string line;
};

auto& announced() {
  static std::vector<std::string> rows;
  return rows;
}

auto& contests() {
  static std::map<std::string, std::vector<Entry>> entries;
  return entries;
}

std::size_t count_chosen_rows() {
  const std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") return announced().size();
  const bool negated = filter.starts_with('-');
  const std::regex pattern(filter.substr(negated ? 1 : 0), std::regex::extended);
  return static_cast<std::size_t>(std::ranges::count_if(
      announced(), [&](const std::string& row) { return std::regex_search(row, pattern) != negated; }));
}

}  // namespace

void announce(const std::string& row) { announced().push_back(row); }

void enter_contest(const std::string& contest, const std::string& row, const std::string& line) {
  contests()[contest].push_back({.row = row, .line = line});
}

bool Table::ReportContext(const Context& context) {
  rows_ = count_chosen_rows();
  emulated_ = benchmark::internal::GetGlobalContext()->at("emulated") != "no";
  if (!for_people_) return asked_for_->ReportContext(context);
  PrintBasicContext(&std::cout, context);
  std::cout << (emulated_ ? "\nThis CPU is emulated, so no row shows a time.\n"
                          : "\nTimes are for each result. A ratio above 1 means that limbwise is faster.\n");
  return true;
}

void Table::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    failed_ = failed_ || run.skipped != 0;
    if (run.run_type == Run::RT_Iteration && for_people_) print(run);
  }
  if (!for_people_) asked_for_->ReportRuns(runs);
}

void Table::print(const Run& run) {
  std::cout << std::right << '[' << std::setw(3) << run.family_index + 1 << '/' << rows_ << "] " << std::left
            << std::setw(62) << run.run_name.function_name << std::right << std::fixed;
  if (run.skipped != 0 || emulated_) {
    std::cout << (run.skipped != 0 ? " FAILED: " + run.skip_message : " ran") << '\n' << std::flush;
    return;
  }
  if (const auto time = run.counters.find("ns_each"); time != run.counters.end()) {
    nanoseconds_[run.run_name.function_name] = time->second;
    std::cout << std::setprecision(1) << std::setw(13) << time->second.value << " ns" << std::setprecision(0)
              << std::setw(11) << run.counters.at("cycles_each").value << " cycles  " << std::left
              << std::setw(10) << run.report_label;
  }
  for (const auto& [name, ratio] : run.counters) {
    if (!name.ends_with("_each")) std::cout << "  " << std::setprecision(2) << ratio.value << ' ' << name;
  }
  std::cout << '\n' << std::flush;
}

void Table::print_winners() const {
  for (auto [contest, entries] : contests()) {
    const std::string usual = entries.front().row;
    std::erase_if(entries, [&](const Entry& entry) { return !nanoseconds_.contains(entry.row); });
    if (!nanoseconds_.contains(usual)) continue;
    const Entry& winner = *std::ranges::min_element(entries, {}, [&](const Entry& entry) {
      return nanoseconds_.at(entry.row) * (entry.row == usual ? 1 : kClearlyFaster);
    });
    std::cout << "\nThe fastest " << contest << ", of " << entries.size() << " timed, is " << winner.row
              << ": " << std::setprecision(1) << nanoseconds_.at(winner.row) << " ns";
    if (winner.row != usual) std::cout << ", where the default takes " << nanoseconds_.at(usual);
    std::cout << ". Select it with\n  " << winner.line << '\n';
  }
}

void Table::Finalize() {
  asked_for_->Finalize();
  print_winners();
}

}  // namespace limbwise::bench
