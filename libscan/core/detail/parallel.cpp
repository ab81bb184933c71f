#include "libscan/core/detail/parallel.hpp"

#include <tbb/parallel_for.h>

namespace scan {

void for_each_chunk(std::size_t count, std::size_t chunk, const std::function<void(std::size_t, std::size_t)>& body) {
    tbb::parallel_for(std::size_t{0}, (count + chunk - 1) / chunk,
                      [&](std::size_t index) { body(index * chunk, std::min(count, (index + 1) * chunk)); });
}

}  // namespace scan
