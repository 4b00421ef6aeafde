#include "geometry/polygon.h"

namespace crease {

// The walk around the polygon changes sides once on the way down to the lowest corner and once on the way back up, so
// the two sides cannot overlap, however many corners are within rounding of the cut.
Segment split(const RoundedPlane& cut, const Polygon& polygon, Polygon& on, Polygon& off) {
  const auto [lowest, highest] = std::ranges::minmax_element(polygon, {}, cut.plane);
  on.clear();
  off.clear();
  Segment chord;
  bool isOn = true;
  bool descending = true;
  auto corner = highest;
  do {
    const Point a = *corner;
    if (++corner == polygon.end()) corner = polygon.begin();
    const Point b = *corner;
    const double atB = cut.plane(b);
    const bool crosses = isOn == descending && (isOn ? atB : -atB) <= cut.noise;
    const bool atCorner = crosses && std::abs(atB) <= cut.noise;
    if (crosses) {
      const double t = cut.plane(a) / (cut.plane(a) - atB);
      const Point end = atCorner ? b : Point{a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
      on.push_back(end);
      off.push_back(end);
      (isOn ? chord.from : chord.to) = end;
      isOn = !isOn;
    }
    if (!atCorner) (isOn ? on : off).push_back(b);
    if (corner == lowest) descending = false;
  } while (corner != highest);
  return chord;
}

Point along(const Segment& segment, double share) {
  const auto [from, to] = segment;
  return share >= 1 ? to : share > 0 ? Point{from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)} : from;
}

Point centreOf(std::span<const Point> polygon) {
  Point sum;
  for (const Point corner : polygon) sum = {sum.x + corner.x, sum.y + corner.y};
  return {sum.x / static_cast<double>(polygon.size()), sum.y / static_cast<double>(polygon.size())};
}

}  // namespace crease
