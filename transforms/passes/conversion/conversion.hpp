#pragma once

#include "transforms/passes/conversion/hashed_templates.hpp"
#include "transforms/passes/conversion/table.hpp"

namespace migrate {

/// The shape `conversion`: moves kinds to a new API version, with their fields and with all that
/// refers to them.
class ConversionPass : public Pass {
 public:
  ConversionPass(const Rules& rules, const Selection& selection);

  void describe(Vocabulary& vocabulary) const override { table_.describe(vocabulary); }
  void gather(Index& index) override;
  void visit(const Contents& file, const Index& index, Report& report) const override;
  void finish(const Index& index, Report& report) override;

 private:
  ConversionTable table_;
  Unsafe unsafe_;
  HashedTemplates hashed_;
};

}  // namespace migrate
