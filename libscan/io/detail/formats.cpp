#include "libscan/io/detail/readers.hpp"

namespace scan::io {

void read_any(Source& source, Reading& reading) {
    if (source.size() == 0) source.fail_damaged("the file is empty");
    if (!source.peek(3).starts_with("ply")) source.fail("this is not a PLY file; export it as one");
    reading.format = "PLY";
    read_ply(source, reading);
}

}  // namespace scan::io
