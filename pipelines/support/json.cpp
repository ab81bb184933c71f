#include "pipelines/support/json.hpp"

#include <cmath>

namespace scan2scene {

double rounded(double number, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(number * scale) / scale + 0.0;
}

Json json_point(const Eigen::Vector3d& point, int decimals) {
    return Json::array({rounded(point.x(), decimals), rounded(point.y(), decimals), rounded(point.z(), decimals)});
}

Json json_transform(const scan::Transform& transform) {
    Json rows = Json::array();
    for (const auto& row : transform.matrix().rowwise()) {
        rows.push_back(Json::array({row[0] + 0.0, row[1] + 0.0, row[2] + 0.0, row[3] + 0.0}));
    }
    return rows;
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace scan2scene
