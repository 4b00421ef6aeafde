#pragma once

#include <emscripten/val.h>

#include <new>
#include <span>

#include "io/record.h"

namespace crease::bindings {

using emscripten::val;

/// A copy in a new typed array. No view of WebAssembly's memory outlives a call, because growth would detach it.
template <class T>
val toTypedArray(const std::vector<T>& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

template <class T>
std::vector<T> fromTypedArray(const val& array) {
  requireAtMost(array["length"].as<double>(), limits::kValues, "numbers in one call");
  return emscripten::convertJSArrayToNumberVector<T>(array);
}

inline Record fromJs(const val& message) {
  return Record::from({message["json"].as<std::string>(), fromTypedArray<double>(message["numbers"])});
}

inline val toJs(Record record) {
  const Message message = std::move(record).toMessage();
  val result = val::object();
  result.set("json", message.json);
  result.set("numbers", toTypedArray(message.numbers));
  return result;
}

/// The one place where exceptions are caught: { value } if `run` returns, and otherwise { code, message }.
val outcomeOf(auto run) {
  val outcome = val::object();
  const auto report = [&](const Error& error) {
    outcome.set("code", std::string(error.codeName()));
    outcome.set("message", std::string(error.what()));
  };
  try {
    outcome.set("value", run());
  } catch (const Error& error) {
    report(error);
  } catch (const std::bad_alloc&) {
    report(
        Error(ErrorCode::LimitExceeded, "The engine is out of memory. Dispose of trainers that are no longer used."));
  }
  return outcome;
}

}  // namespace crease::bindings
