#include "network/collapse.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/rounding.h"

namespace crease {
namespace {

struct Product {
  Matrix matrix;
  double largestTerms = 0;  // sets the scale of the rounding error, even where the terms cancel
};

Product multiply(const Matrix& left, const Matrix& right) {
  Product product{Matrix(left.rows, right.columns)};
  for (size_t i = 0; i < left.rows; ++i) {
    std::vector<double> terms(right.columns);
    for (size_t k = 0; k < left.columns; ++k) {
      for (size_t j = 0; j < right.columns; ++j) {
        const double term = left(i, k) * right(k, j);
        product.matrix(i, j) += term;
        terms[j] += std::abs(term);
      }
    }
    product.largestTerms = std::max(product.largestTerms, std::ranges::max(terms));
  }
  if (!std::isfinite(product.largestTerms)) fail(ErrorCode::LimitExceeded, {"The product of the weights overflows."});
  return product;
}

size_t largestEntry(const Matrix& matrix) {
  const auto magnitude = [](double value) { return std::abs(value); };
  return static_cast<size_t>(std::ranges::max_element(matrix.values, {}, magnitude) - matrix.values.begin());
}

size_t rankOf(Matrix matrix, double tolerance, size_t ceiling) {
  for (size_t rank = 0; rank < ceiling; ++rank) {
    const size_t pivot = largestEntry(matrix);
    if (std::abs(matrix.values[pivot]) <= tolerance) return rank;
    const size_t column = pivot % matrix.columns;
    const auto source = matrix.row(pivot / matrix.columns);
    const std::vector<double> pivotRow(source.begin(), source.end());
    for (size_t i = 0; i < matrix.rows; ++i) {
      const double factor = matrix(i, column) / pivotRow[column];
      for (size_t j = 0; j < matrix.columns; ++j) matrix(i, j) -= factor * pivotRow[j];
      matrix(i, column) = 0;
    }
  }
  return ceiling;
}

}  // namespace

AffineMap collapse(const Network& network) {
  for (size_t l = 0; l < network.layers.size(); ++l) {
    if (const Activation activation = network.layers[l].activation; activation != Activation::None) {
      fail(ErrorCode::UnsupportedNetwork, {"Only layers with no activation collapse into one affine map, but layers[",
                                           l, "] uses ", nameOf(activation), "."});
    }
  }
  const std::vector<size_t> widths = network.widths();
  const auto [narrowest, widest] = std::ranges::minmax(widths);
  const auto inputs = static_cast<double>(network.inputs());
  requireAtMost(inputs * static_cast<double>(widest), limits::kValues, "entries in a product of the weights");
  requireAtMost(inputs * countParameters(network), limits::kMultiplyAdds, "multiply-adds in one call");

  const Matrix& first = network.layers.front().weights;
  Product product{first, std::abs(first.values[largestEntry(first)])};
  for (size_t l = 1; l < network.layers.size(); ++l) product = multiply(product.matrix, network.layers[l].weights);

  const double tolerance = static_cast<double>(widest) * kEpsilon * product.largestTerms;
  const size_t rank = rankOf(product.matrix, tolerance, narrowest);
  return {std::move(product.matrix), forward(network, Matrix(1, network.inputs())).values, rank};
}

}  // namespace crease
