#include "core/lab/dot.hpp"

#include <unordered_map>

namespace huetrail {
namespace {

/// One line of a node's text. Lines are quoted apart and joined by "+", since Graphviz limits a string's
/// length.
void appendLine(std::string& text, std::string_view line) {
  text += text.empty() ? "\"" : " + \"\\n";
  for (const char character : onOneLine(line)) {
    if (character == '"' || character == '\\') text += '\\';
    text += character;
    // Graphviz reads HTML entities even in plain strings.
    if (character == '&') text += "amp;";
  }
  text += '"';
}

}  // namespace

std::string writeDot(const WholeLattice& lattice, const NamedContext& named) {
  const Context& context = named.context;
  std::unordered_map<NodeId, std::string> labelsAt;
  for (Label label = 0; label < context.labelCount(); ++label) {
    if (const auto node = lattice.find(context.intent(context.column(label))))
      appendLine(labelsAt[*node], "[" + context.nameOf(label) + "]");
  }

  std::string dot = "digraph lattice {\n  node [shape=box, style=rounded];\n  edge [arrowhead=none];\n";
  if (!named.title.empty()) {
    std::string title;
    appendLine(title, named.title);
    dot.append("  label=").append(title).append(";\n");
  }
  for (NodeId node = 0; node < lattice.nodeCount(); ++node) {
    std::string text = labelsAt.contains(node) ? labelsAt[node] : "";
    for (const PhotoIndex photo : lattice.reducedContent(node)) appendLine(text, named.objects[photo]);
    const std::string name = "  " + std::to_string(node);
    dot.append(name).append(" [extent=").append(std::to_string(lattice.extentSize(node)));
    dot.append(text.empty() ? ", shape=point" : ", label=").append(text).append("];\n");
    for (const NodeId child : lattice.children(node))
      dot.append(name).append(" -> ").append(std::to_string(child)).append(";\n");
  }
  dot += "}\n";
  return dot;
}

}  // namespace huetrail
