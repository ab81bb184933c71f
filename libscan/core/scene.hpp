#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "libscan/core/mesh.hpp"

namespace scan {

/// A node's place in its parent: scaled, then turned, then moved.
struct Pose {
    Eigen::Vector3d translation = Eigen::Vector3d::Zero();
    Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
    Eigen::Vector3d scale = Eigen::Vector3d::Ones();
};

[[nodiscard]] Transform to_transform(const Pose& pose);

/// Drops any shear.
[[nodiscard]] Pose to_pose(const Transform& transform);

/// A value among a node's glTF `extras`.
using Extra = std::variant<bool, std::int64_t, double, std::string>;

struct Node {
    std::string name;
    std::optional<std::size_t> parent;  ///< Always an earlier node.
    Pose pose;
    std::optional<std::size_t> mesh;  ///< Nodes may share one.
    std::optional<std::size_t> skin;  ///< Deforms `mesh`.
    std::map<std::string, Extra> extras;
};

/// How one vertex follows a skin: indices into its `joints`, and weights that sum to 1.
struct Influence {
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{};
};

struct Skin {
    std::vector<std::size_t> joints;       ///< Nodes.
    std::vector<Transform> inverse_binds;  ///< Per joint: from the mesh's frame to the joint's, at rest.
    std::vector<Influence> influences;     ///< Per vertex of the mesh.
};

/// Keyframes of one node, interpolated linearly. A list is empty, leaving that part of the pose, or as long as `times`.
struct Track {
    std::size_t node = 0;
    std::vector<float> times;  ///< Seconds, rising.
    std::vector<Vec3> translations;
    std::vector<Eigen::Quaternionf> rotations;
};

struct Clip {
    std::string name;
    std::vector<Track> tracks;
};

struct Scene {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
};

/// Per node, from its frame to the scene's.
[[nodiscard]] std::vector<Transform> world_transforms(const Scene& scene);

}  // namespace scan
