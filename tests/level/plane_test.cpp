#include "level/plane.h"
#include "support/test.h"

using namespace waypaint;

class PlaneTest : public QObject {
    Q_OBJECT

private slots:
    void copiesAreIndependent() {
        Plane plane(100, 70);
        plane.set({65, 66}, 7);
        Plane copy = plane;
        copy.set({65, 66}, 9);
        copy.set({67, 69}, 1);
        QCOMPARE(plane.at({65, 66}), 7);
        QCOMPARE(plane.countNonZero(), 1U);
        QVERIFY((copy.differences(plane) == std::vector<Rect>{{65, 66, 3, 4}}));
    }

    void behavesAsAnArray() {
        QVERIFY(rc::check([] {
            const navlib::Rect bounds{0, 0, *rc::gen::inRange(1, 150), *rc::gen::inRange(1, 150)};
            const auto any = [](int low, int high) {
                return *rc::gen::resize(100, rc::gen::inRange(low, high));
            };
            Plane plane(bounds.width, bounds.height);
            std::vector<std::uint8_t> expected(bounds.area());
            for (int edit = 0; edit < 5; ++edit) {
                const Rect area{any(-20, 150), any(-20, 150), any(0, 90), any(0, 90)};
                const auto value = static_cast<std::uint8_t>(any(0, 3));
                plane.fill(area, value);
                for (std::size_t i = 0; i < expected.size(); ++i) {
                    if (area.contains(
                            {static_cast<int>(i) % bounds.width, static_cast<int>(i) / bounds.width}))
                        expected[i] = value;
                }
            }
            RC_ASSERT(plane.read(bounds) == expected);
            RC_ASSERT(plane == Plane(bounds.width, bounds.height, expected));
        }));
    }
};

WAYPAINT_TEST(PlaneTest)
#include "plane_test.moc"
