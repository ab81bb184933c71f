#pragma once

#include <vector>

#include "libscan/core/scene.hpp"

/// A `model` here is a scene with a skinned humanoid that stands on y = 0 and faces +Z. Its joints are found by
/// Mixamo's names, or else by the skeleton's shape; these throw Refusal if neither finds them.
namespace scan {

struct ClipOptions {
    double speed = 1.4;  ///< Metres per second that the walk is made for: above 0.
};

/// "idle", "walk" and "work", made to the model's measure. They loop and stay in place: while the walk plays, a planted
/// foot moves back at `speed`.
[[nodiscard]] std::vector<Clip> make_clips(const Scene& model, const ClipOptions& options = {});

/// Metres per second at which the model must move along +Z, besides what the clip moves it, for its planted feet to
/// keep still.
[[nodiscard]] double ground_speed(const Scene& model, const Clip& clip);

/// The clip without its steady travel over the floor, so that it ends where it starts.
[[nodiscard]] Clip in_place(const Scene& model, Clip clip);

}  // namespace scan
