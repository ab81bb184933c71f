#pragma once

#include <algorithm>

#include <Eigen/Core>

namespace scan {

/// A weighted sum of squared distances from planes (Garland and Heckbert): x'Ax - 2b'x + c.
class Quadric {
public:
    using Point = Eigen::Vector3d;

    /// `normal` has unit length.
    void add_plane(const Point& on_plane, const Point& normal, double weight) {
        const double offset = normal.dot(on_plane);
        const Point weighted = weight * normal;
        xx_ += weighted.x() * normal.x();
        xy_ += weighted.x() * normal.y();
        xz_ += weighted.x() * normal.z();
        yy_ += weighted.y() * normal.y();
        yz_ += weighted.y() * normal.z();
        zz_ += weighted.z() * normal.z();
        add_offset(offset * weighted, weight * offset * offset);
    }

    /// Adds the squared distance from one point.
    void add_point(const Point& point, double weight) {
        xx_ += weight;
        yy_ += weight;
        zz_ += weight;
        add_offset(weight * point, weight * point.squaredNorm());
    }

    friend Quadric operator+(Quadric a, const Quadric& b) {
        a.xx_ += b.xx_;
        a.xy_ += b.xy_;
        a.xz_ += b.xz_;
        a.yy_ += b.yy_;
        a.yz_ += b.yz_;
        a.zz_ += b.zz_;
        a.add_offset({b.x_, b.y_, b.z_}, b.constant_);
        return a;
    }

    /// The sum of the planes' weights.
    [[nodiscard]] double weight() const { return xx_ + yy_ + zz_; }

    [[nodiscard]] double at(const Point& point) const {
        const Point fall = descent(point);
        return std::max(
            0.0, constant_ - point.x() * (fall.x() + x_) - point.y() * (fall.y() + y_) - point.z() * (fall.z() + z_));
    }

    /// Where the sum is least. Along directions in which it hardly changes, the answer stays near `start`.
    [[nodiscard]] Point minimum(const Point& start) const {
        constexpr double damping = 1e-3;
        const double lift = damping * weight();
        const double xx = xx_ + lift;
        const double yy = yy_ + lift;
        const double zz = zz_ + lift;
        const double cofactor_xx = yy * zz - yz_ * yz_;
        const double cofactor_xy = xz_ * yz_ - xy_ * zz;
        const double cofactor_xz = xy_ * yz_ - xz_ * yy;
        const double cofactor_yy = xx * zz - xz_ * xz_;
        const double cofactor_yz = xy_ * xz_ - xx * yz_;
        const double cofactor_zz = xx * yy - xy_ * xy_;
        const double determinant = xx * cofactor_xx + xy_ * cofactor_xy + xz_ * cofactor_xz;
        if (!(determinant > 0)) return start;
        const auto solve = [&, inverse = 1 / determinant](const Point& v) {
            return Point(inverse * (cofactor_xx * v.x() + cofactor_xy * v.y() + cofactor_xz * v.z()),
                         inverse * (cofactor_xy * v.x() + cofactor_yy * v.y() + cofactor_yz * v.z()),
                         inverse * (cofactor_xz * v.x() + cofactor_yz * v.y() + cofactor_zz * v.z()));
        };
        // A second damped step takes back nearly all that the damping cost along the firm directions.
        const Point step = solve(descent(start));
        return start + step + lift * solve(step);
    }

private:
    void add_offset(const Point& linear, double constant) {
        x_ += linear.x();
        y_ += linear.y();
        z_ += linear.z();
        constant_ += constant;
    }

    /// b - Ax.
    [[nodiscard]] Point descent(const Point& p) const {
        return {x_ - (xx_ * p.x() + xy_ * p.y() + xz_ * p.z()), y_ - (xy_ * p.x() + yy_ * p.y() + yz_ * p.z()),
                z_ - (xz_ * p.x() + yz_ * p.y() + zz_ * p.z())};
    }

    double xx_ = 0, xy_ = 0, xz_ = 0, yy_ = 0, yz_ = 0, zz_ = 0;
    double x_ = 0, y_ = 0, z_ = 0;
    double constant_ = 0;
};

}  // namespace scan
