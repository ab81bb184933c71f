#pragma once

#include <stdexcept>

namespace scan {

/// Bad input or usage (exit status 2). The message reads "file:line: cause; remedy".
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The input is well formed and the answer is no (exit status 1): scans that do not overlap, a mesh that is no person.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The machine failed (exit status 3): disk or memory.
class MachineError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace scan
