#include "transforms/passes/registry.hpp"

#include "transforms/passes/word/word_pass.hpp"

namespace migrate {

std::vector<Shape> text_shapes() { return {{"word", make_pass<WordPass>}}; }

}  // namespace migrate
