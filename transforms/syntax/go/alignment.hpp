#pragma once

#include "transforms/core/text_edit.hpp"
#include "transforms/syntax/go/tokens.hpp"

namespace migrate::go {

/// The changes of padding that keep gofmt's columns straight after the normalized `edits`: field
/// types and tags, values of keys and of constants, one-line bodies and trailing comments.
/// A column that was not straight before is left as it is.
TextEdits realign(const Tokens& tokens, const TextEdits& edits);

}  // namespace migrate::go
