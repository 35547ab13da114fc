#include "level/region.h"
#include "support/test.h"

using namespace waypaint;

class RegionTest : public QObject {
    Q_OBJECT

private slots:
    void behavesAsASet() {
        QVERIFY(rc::check([] {
            const Rect area{-3, -2, 12, 7};
            const auto anyMask = [&] {
                return *rc::gen::container<std::vector<std::uint8_t>>(area.area(),
                                                                      rc::gen::element<std::uint8_t>(0, 255));
            };
            const std::vector<std::uint8_t> first = anyMask();
            const std::vector<std::uint8_t> second = anyMask();
            const Region a = Region::ofMask(area, first);
            const Region b = Region::ofMask(area, second);
            const auto expected = [&](const auto& rule) {
                std::vector<std::uint8_t> mask(first.size());
                std::ranges::transform(first, second, mask.begin(), rule);
                return Region::ofMask(area, mask);
            };
            RC_ASSERT(a.mask(area) == first);
            RC_ASSERT(a.united(b) == expected(std::bit_or<>()));
            RC_ASSERT(a.intersected(b) == expected(std::bit_and<>()));
            RC_ASSERT(a.subtracted(b) == expected(std::greater<>()));
            for (int index = 0; index < area.width * area.height; ++index) {
                const Cell cell{area.x + index % area.width, area.y + index / area.width};
                RC_ASSERT(a.contains(cell) == (first[static_cast<std::size_t>(index)] != 0));
            }
        }));
    }
};
WAYPAINT_TEST(RegionTest)
#include "region_test.moc"
