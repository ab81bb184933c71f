#include "libscan/core/scene.hpp"

namespace scan {

Transform to_transform(const Pose& pose) {
    Transform transform = Transform::Identity();
    transform.linear() = pose.rotation.toRotationMatrix() * pose.scale.asDiagonal();
    transform.translation() = pose.translation;
    return transform;
}

Pose to_pose(const Transform& transform) {
    Pose pose;
    pose.translation = transform.translation();
    pose.scale = transform.linear().colwise().norm();
    if (transform.linear().determinant() < 0) pose.scale.x() *= -1;
    if (pose.scale.cwiseAbs().minCoeff() > 0) {
        const Eigen::Matrix3d axes = transform.linear() * pose.scale.cwiseInverse().asDiagonal();
        pose.rotation = Eigen::Quaterniond(axes).normalized();
    }
    return pose;
}

std::vector<Transform> world_transforms(const Scene& scene) {
    std::vector<Transform> transforms;
    transforms.reserve(scene.nodes.size());
    for (const Node& node : scene.nodes) {
        const Transform local = to_transform(node.pose);
        transforms.push_back(node.parent ? transforms[*node.parent] * local : local);
    }
    return transforms;
}

}  // namespace scan
