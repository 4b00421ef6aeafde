#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>
#include <vector>

#include "core/domain.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/matrix.h"

namespace crease {

/// A place in someone's JSON. Each reader checks what it finds, and an error names the place.
class Field {
 public:
  Field(const nlohmann::json* value, std::string path, ErrorCode code)
      : value_(value), path_(std::move(path)), code_(code) {}

  /// False if the field is missing or null.
  explicit operator bool() const;
  Field operator[](std::string_view key) const;
  /// The same place, whose errors have another code.
  Field blaming(ErrorCode code) const { return {value_, path_, code}; }

  /// A missing list or object is an empty one.
  std::vector<Field> items(size_t limit) const;
  std::vector<std::pair<std::string, Field>> members(size_t limit) const;
  void allowOnly(const std::vector<std::string>& keys) const;

  bool isText() const;
  std::string text() const;
  /// Text, or a number in its shortest decimal form, so that 0.1 is exactly a tenth.
  std::string formula() const;
  /// The position of this text among `choices`.
  size_t oneOf(const std::vector<std::string>& choices) const;
  bool flag(bool fallback) const;
  double number() const;
  size_t count(size_t least) const;
  /// Any whole number that JavaScript holds exactly; 0 if missing.
  uint64_t seed() const;
  std::vector<double> numbers() const;
  Matrix matrix() const;
  Domain domain() const;
  Point point() const;

  /// Returns `read()`. An error from it gets this field's name in front.
  auto named(auto read) const {
    try {
      return read();
    } catch (const Error& error) {
      rethrow(error);
    }
  }
  [[noreturn]] void reject(Fragments problem) const;
  const nlohmann::json* json() const { return value_; }

 private:
  [[noreturn]] void expected(std::string_view what) const;
  [[noreturn]] void rethrow(const Error& error) const;
  Field item(size_t index) const;
  size_t length(std::string_view what) const;

  const nlohmann::json* value_;
  std::string path_;
  ErrorCode code_;
};

}  // namespace crease
