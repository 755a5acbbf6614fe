#include "transforms/passes/shapes.hpp"

#include "transforms/passes/text/word_pass.hpp"

namespace migrate {

std::vector<Shape> text_shapes() { return {{"word", make_pass<WordPass>}}; }

}  // namespace migrate
