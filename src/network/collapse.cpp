#include "network/collapse.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/rounding.h"
#include "network/balance.h"

namespace crease {
namespace {

struct Product {
  Matrix matrix;
  double largestTerms = 0;  // sets the scale of the rounding error, even where the terms cancel
};

Product multiply(const Matrix& left, const Matrix& right) {
  Product product{Matrix(left.rows, right.columns)};
  for (size_t i = 0; i < left.rows; ++i) {
    const std::span<double> sums = product.matrix.row(i);
    std::vector<double> terms(right.columns);
    for (size_t k = 0; k < left.columns; ++k) {
      const double factor = left(i, k);
      const std::span<const double> weights = right.row(k);
      for (size_t j = 0; j < weights.size(); ++j) {
        const double term = factor * weights[j];
        sums[j] += term;
        terms[j] += std::abs(term);
      }
    }
    product.largestTerms = std::max(product.largestTerms, std::ranges::max(terms));
  }
  if (!std::isfinite(product.largestTerms)) fail(ErrorCode::LimitExceeded, {"The product of the weights overflows."});
  return product;
}

double largestMagnitude(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

/// Takes `factor` times `other` from `row`, and says whether an entry is left that is larger than `bound`.
bool subtractAndExceeds(std::span<double> row, double factor, const double* other, double bound) {
  int64_t exceeds = 0;  // no branch and no running maximum, so that the compiler can use vectors
  for (size_t j = 0; j < row.size(); ++j) {
    row[j] -= factor * other[j];
    exceeds |= std::abs(row[j]) > bound ? 1 : 0;
  }
  return exceeds != 0;
}

/// Each pivot's row and column change places with the last, and are then left out.
size_t rankOf(Matrix matrix, double tolerance, size_t ceiling) {
  double largest = largestMagnitude(matrix.values);
  size_t row = 0;
  while (largestMagnitude(matrix.row(row)) < largest) ++row;
  for (size_t rank = 0; rank < ceiling; ++rank) {
    if (largest <= tolerance) return rank;
    const size_t height = matrix.rows - rank - 1;
    const size_t width = matrix.columns - rank - 1;
    const std::span<double> pivotRow = matrix.row(height);
    if (row < height) std::ranges::swap_ranges(matrix.row(row), pivotRow);
    size_t column = 0;
    while (std::abs(pivotRow[column]) < largest) ++column;
    const double pivot = std::exchange(pivotRow[column], pivotRow[width]);
    largest = 0;
    for (size_t i = 0; i < height; ++i) {
      const double factor = std::exchange(matrix(i, column), matrix(i, width)) / pivot;
      if (const auto rest = matrix.row(i).first(width); subtractAndExceeds(rest, factor, pivotRow.data(), largest)) {
        largest = largestMagnitude(rest);
        row = i;
      }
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

  const Network scaled = balanced(network);
  const Matrix& first = scaled.layers.front().weights;
  Product product{first, largestMagnitude(first.values)};
  for (size_t l = 1; l < scaled.layers.size(); ++l) product = multiply(product.matrix, scaled.layers[l].weights);

  const double tolerance = static_cast<double>(widest) * kEpsilon * product.largestTerms;
  const size_t rank = rankOf(product.matrix, tolerance, narrowest);
  return {std::move(product.matrix), forward(scaled, Matrix(1, network.inputs())).values, rank};
}

}  // namespace crease
