#include "sim/scenario/document.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "sim/base/spelling.h"
#include "sim/scenario/fault.h"
#include "sim/scenario/limits.h"

namespace gcsim {
namespace {

Position position_of(const YAML::Mark& mark) {
  return {static_cast<std::uint32_t>(std::max(mark.line, 0) + 1),
          static_cast<std::uint32_t>(std::max(mark.column, 0) + 1)};
}

class Builder : public YAML::EventHandler {
 public:
  Builder(std::deque<YamlNode>& nodes, std::string_view text) : nodes_{nodes}, text_{text} {}

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (open_.empty() && !nodes_.empty()) return;
    const std::string_view typed = text_.substr(std::min<std::size_t>(mark.pos, text_.size()), 4);
    if (lower_case(typed) == "null") return OnScalar(mark, "", anchor, "null");
    // YAML marks an empty value where the next token starts, which may be lines further on.
    const YamlNode* parent = open_.empty() ? nullptr : open_.back().node;
    const bool after_key = parent && parent->kind == YamlNode::Kind::mapping && parent->children.size() % 2 == 1;
    open(YamlNode::Kind::nothing, after_key ? parent->children.back()->position : position_of(mark), anchor);
    close();
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    open(YamlNode::Kind::text, position_of(mark), anchor);
    open_.back().node->text = value;
    open_.back().size += value.size();
    close();
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) refuse(position_of(mark), "This alias stands inside its own anchor. Use 'repeat'.");
    aliased_ += found->second.size;
    if (aliased_ > scenario_limit::alias_expansion) {
      refuse(position_of(mark), "Aliases may stand for at most {} MB in all. Use 'repeat'.",
             scenario_limit::alias_expansion / MB);
    }
    check_nesting(position_of(mark), found->second.height);
    adopt(found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::list, position_of(mark), anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::mapping, position_of(mark), anchor);
  }
  void OnMapEnd() override { close(); }

  /// Where the innermost list or mapping that is not complete begins.
  Position unfinished() const { return open_.empty() ? Position{} : open_.back().node->position; }

 private:
  struct Subtree {
    YamlNode* node;
    YAML::anchor_t anchor;
    Bytes size = 2;
    std::size_t height = 1;
  };

  void check_nesting(Position position, std::size_t height) const {
    if (open_.size() + height > scenario_limit::nesting) {
      refuse(position, "Nesting is limited to {} levels.", scenario_limit::nesting);
    }
  }

  void open(YamlNode::Kind kind, Position position, YAML::anchor_t anchor) {
    if (open_.empty() && !nodes_.empty()) {
      refuse(position,
             "A second YAML document starts here. A file holds one scenario: remove the '---' or split the file.");
    }
    check_nesting(position, 1);
    open_.push_back({&nodes_.emplace_back(YamlNode{kind, position}), anchor});
  }

  void close() {
    const Subtree subtree = open_.back();
    open_.pop_back();
    if (subtree.anchor != YAML::NullAnchor) anchored_.insert_or_assign(subtree.anchor, subtree);
    adopt(subtree);
  }

  void adopt(const Subtree& child) {
    if (open_.empty()) return;
    Subtree& parent = open_.back();
    parent.node->children.push_back(child.node);
    parent.size += child.size;
    parent.height = std::max(parent.height, child.height + 1);
  }

  std::deque<YamlNode>& nodes_;
  std::string_view text_;
  std::vector<Subtree> open_;
  std::map<YAML::anchor_t, Subtree> anchored_;
  Bytes aliased_ = 0;
};

[[noreturn]] void refuse_syntax(const YAML::Exception& error, Position unfinished) {
  namespace said = YAML::ErrorMsg;
  if (error.msg == said::END_OF_MAP_FLOW)
    refuse(unfinished, "This '{{' is not closed, or a comma is missing after it.");
  if (error.msg == said::END_OF_SEQ_FLOW) refuse(unfinished, "This '[' is not closed, or a comma is missing after it.");
  const char* fix = "Check the indentation and the brackets, and put text in quotes.";
  if (error.msg == said::MAP_VALUE) {
    fix = "Line up the keys of a step under each other or put them in {braces}, and quote text that has a colon.";
  } else if (error.msg == said::END_OF_MAP || error.msg == said::END_OF_SEQ || error.msg == said::BLOCK_ENTRY) {
    fix = "Indent this line like the others of its list or step.";
  }
  refuse(position_of(error.mark), "This is not YAML ({}). {}", error.msg, fix);
}

}  // namespace

Document::Document(const std::string& text) {
  std::istringstream stream{text};
  Builder builder{nodes_, text};
  try {
    YAML::Parser parser{stream};
    // A stray comma makes the parser find empty documents without end.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == 2) refuse({}, "This is not one YAML document. Look for a stray comma or '---'.");
    }
  } catch (const YAML::Exception& error) {
    refuse_syntax(error, builder.unfinished());
  }
  if (nodes_.empty()) nodes_.emplace_back();
}

bool Document::means_the_same_as(const Document& other) const {
  return std::ranges::equal(nodes_, other.nodes_, [](const YamlNode& a, const YamlNode& b) {
    return a.kind == b.kind && a.children.size() == b.children.size() &&
           (a.text == b.text || a.text.find('\n') != std::string::npos);
  });
}

}  // namespace gcsim
