// Prints each row as it ends, and then which choices won.
#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>

namespace limbwise::bench {

// For the count of rows to come.
void announce(const std::string& row);

// The row competes with the others of `contest`, and `line` is the C++ that selects it. The first one entered
// is the default, which wins unless another is clearly faster.
void enter_contest(const std::string& contest, const std::string& row, const std::string& line);

class Table : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override;
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override;

  [[nodiscard]] bool failed() const { return failed_; }

 private:
  void print(const Run& run);
  void print_winners() const;

  BenchmarkReporter* asked_for_ = benchmark::CreateDefaultDisplayReporter();
  // Otherwise the user asked for JSON or CSV.
  bool for_people_ = dynamic_cast<benchmark::ConsoleReporter*>(asked_for_) != nullptr;
  bool emulated_ = false;
  bool failed_ = false;
  std::size_t rows_ = 0;
  std::map<std::string, double> nanoseconds_;
};

}  // namespace limbwise::bench
