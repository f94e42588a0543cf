#pragma once

#include <string>
#include <string_view>

namespace gcsim::testing {

/// An empty folder, removed afterwards, in which bash finds the built program as `gcsim`.
class Shell {
 public:
  struct Result {
    int status;  ///< 128 + the signal, for a command that one ended.
    std::string out;
    std::string err;

    bool said(std::string_view text) const { return err.find(text) != std::string::npos; }
    bool printed(std::string_view text) const { return out.find(text) != std::string::npos; }
  };

  Shell();
  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;
  ~Shell();

  Result run(std::string_view command) const;
  std::string path(std::string_view name) const;
  std::string read(std::string_view name) const;
  void write(std::string_view name, std::string_view text) const;

 private:
  std::string root_;
};

}  // namespace gcsim::testing
