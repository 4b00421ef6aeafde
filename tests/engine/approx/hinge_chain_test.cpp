#include "approx/hinge_chain.h"

#include "expr/reader.h"
#include "support.h"

namespace crease {

TEST(HingeChain, EditsLeaveOtherCornersInPlace) {
  HingeChain chain(piecewiseOf(readExpression("relu(x)", {"x"})).value_or(ExactPiecewise{}), 3);
  chain.add({1, 1});
  EXPECT_EQ(chain.formula(), "relu(x) + 0relu(x - 1)");
  chain.move(1, {1, 2});
  chain.add({2, 0});
  chain.move(2, {2, 1});
  chain.move(3, {9, 1});
  EXPECT_EQ(chain.formula(), "2relu(x) - 3relu(x - 1) + relu(x - 2)");
  chain.remove(1);
  chain.remove(1);
  EXPECT_EQ(chain.formula(), "(1/3)relu(x)");
}

}  // namespace crease
