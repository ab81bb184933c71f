#pragma once

#include <cstddef>
#include <memory>

namespace goap {

/// An array that is never initialised, so the system gives it memory only as far as it is used.
template <class T>
class Buffer {
public:
    explicit Buffer(std::size_t size) : items_(new T[size]) {}

    [[nodiscard]] T* data() const { return items_.get(); }
    T& operator[](std::size_t index) const { return items_[index]; }

private:
    std::unique_ptr<T[]> items_;
};

}  // namespace goap
