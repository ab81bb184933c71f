#pragma once

#include "libscan/core/geometry.hpp"

namespace scan2scene::demo::colour {

inline constexpr scan::Rgb aluminium{208, 214, 222};
inline constexpr scan::Rgb black{38, 40, 44};
inline constexpr scan::Rgb blue{44, 104, 184};
inline constexpr scan::Rgb card{200, 160, 108};
inline constexpr scan::Rgb concrete{158, 160, 160};
inline constexpr scan::Rgb glass{140, 190, 218};
inline constexpr scan::Rgb graphite{74, 80, 90};
inline constexpr scan::Rgb green{52, 140, 100};
inline constexpr scan::Rgb molten{255, 150, 40};
inline constexpr scan::Rgb navy{40, 66, 108};
inline constexpr scan::Rgb orange{236, 120, 36};
inline constexpr scan::Rgb plaster{240, 236, 226};
inline constexpr scan::Rgb red{196, 56, 48};
inline constexpr scan::Rgb steel{146, 154, 164};
inline constexpr scan::Rgb teal{36, 140, 150};
inline constexpr scan::Rgb white{248, 248, 248};
inline constexpr scan::Rgb wood{190, 142, 92};
inline constexpr scan::Rgb yellow{248, 200, 40};

}  // namespace scan2scene::demo::colour
