#pragma once

#include "libscan/io/detail/reading.hpp"

/// One reader per format. Each starts at the first byte, and throws InputError through `source`.
namespace scan::io {

void read_ply(Source& source, Reading& reading);

/// Finds the format from the content, and runs its reader.
void read_any(Source& source, Reading& reading);

}  // namespace scan::io
