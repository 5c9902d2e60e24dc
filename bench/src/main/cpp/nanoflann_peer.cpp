// Two teams that find their nearest enemies with nanoflann, for NanoflannUnits.java.
#include <array>
#include <cstdint>
#include <nanoflann.hpp>

namespace {

using Point = std::array<float, 2>;

struct Team {
  const Point* points;
  std::size_t size;

  std::size_t kdtree_get_point_count() const { return size; }
  float kdtree_get_pt(std::size_t unit, std::size_t axis) const { return points[unit][axis]; }
  template <class Box> bool kdtree_get_bbox(Box&) const { return false; }
};

using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Team>, Team, 2>;

constexpr std::size_t leaf_size = 32;

}  // namespace

// One tick. The first `size` units are one team, and the next `size` the other. A target is a unit, or -1.
extern "C" __attribute__((visibility("default"))) void peer_tick(
    Point* positions, const Point* velocities, std::int32_t* targets, std::int32_t size, float range, float seconds) {
  const auto count = static_cast<std::size_t>(size);
  const Team teams[] = {{positions, count}, {positions + size, count}};
  const Tree trees[] = {Tree(2, teams[0], {leaf_size}), Tree(2, teams[1], {leaf_size})};
  for (int team = 0; team < 2; team++) {
    // In the order of their own tree's leaves, one search follows much the same path as the last.
    for (auto unit : trees[team].vAcc_) {
      std::uint32_t enemy = 0;
      float squared;
      bool found = trees[1 - team].rknnSearch(teams[team].points[unit].data(), 1, &enemy, &squared, range * range);
      targets[team * size + unit] = found ? (1 - team) * size + static_cast<std::int32_t>(enemy) : -1;
    }
  }
  for (std::int32_t unit = 0; unit < 2 * size; unit++) {
    positions[unit][0] += velocities[unit][0] * seconds;
    positions[unit][1] += velocities[unit][1] * seconds;
  }
}
