// Building, inspecting and cloning graphs, and what each call refuses.
#include <algorithm>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "check.h"

using Nodes = std::vector<hipGraphNode_t>;

template <class Owner>
Nodes listed(hipError_t (*list)(Owner, hipGraphNode_t *, size_t *), Owner owner) {
  size_t count = 99;
  CHECK(list(owner, nullptr, &count));
  Nodes nodes(count + 1, (hipGraphNode_t)&count);
  size_t capacity = nodes.size();
  CHECK(list(owner, nodes.data(), &capacity));
  CHECK_EQ(capacity, count);
  CHECK_EQ(nodes.back(), nullptr);
  nodes.pop_back();
  return nodes;
}

hipGraphNode_t add(hipGraph_t graph, Nodes after = {}) {
  hipGraphNode_t node;
  CHECK(hipGraphAddEmptyNode(&node, graph, after.data(), after.size()));
  return node;
}

size_t edge_count(hipGraph_t graph) {
  size_t count;
  CHECK(hipGraphGetEdges(graph, nullptr, nullptr, &count));
  return count;
}

void edges_and_clones() {
  hipGraph_t graph, clone, other;
  CHECK_ERROR(hipGraphCreate(&graph, 1), hipErrorInvalidValue);
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphCreate(&other, 0));
  hipGraphNode_t top = add(graph), left = add(graph, {top}), right = add(graph, {top}),
                 bottom = add(graph, {left, right});
  hipGraphNode_t foreign = add(other), found;
  CHECK_EQ(listed(hipGraphGetNodes, graph), Nodes{top, left, right, bottom});
  CHECK_EQ(listed(hipGraphGetRootNodes, graph), Nodes{top});
  CHECK_EQ(listed(hipGraphNodeGetDependencies, bottom), Nodes{left, right});
  CHECK_EQ(listed(hipGraphNodeGetDependentNodes, top), Nodes{left, right});
  CHECK_EQ(edge_count(graph), 4u);

  CHECK_ERROR(hipGraphAddDependencies(graph, &top, &left, 1), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphAddDependencies(graph, &top, &top, 1), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphAddDependencies(graph, &foreign, &top, 1), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphRemoveDependencies(graph, &left, &right, 1), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphAddEmptyNode(&found, graph, &foreign, 1), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphAddEmptyNode(&found, graph, nullptr, 1), hipErrorInvalidValue);
  // A list with one bad edge adds none.
  hipGraphNode_t from[] = {left, top}, to[] = {right, left};
  CHECK_ERROR(hipGraphAddDependencies(graph, from, to, 2), hipErrorInvalidValue);
  CHECK_EQ(edge_count(graph), 4u);

  hipGraphExec_t exec;
  CHECK(hipGraphAddDependencies(graph, &bottom, &top, 1));
  CHECK_ERROR(hipGraphInstantiate(&exec, graph, nullptr, nullptr, 0), hipErrorInvalidValue);
  CHECK(hipGraphRemoveDependencies(graph, &bottom, &top, 1));

  CHECK(hipGraphClone(&clone, graph));
  CHECK(hipGraphDestroyNode(left));
  CHECK_ERROR(hipGraphDestroyNode(left), hipErrorInvalidValue);
  CHECK_EQ(edge_count(graph), 2u);
  CHECK_EQ(edge_count(clone), 4u);
  CHECK(hipGraphNodeFindInClone(&found, right, clone));
  CHECK_EQ(found, listed(hipGraphGetNodes, clone)[2]);
  CHECK_ERROR(hipGraphNodeFindInClone(&found, add(graph), clone), hipErrorInvalidValue);

  for (hipGraph_t each : {graph, clone, other}) CHECK(hipGraphDestroy(each));
  hipGraphNodeType type;
  CHECK_ERROR(hipGraphDestroy(graph), hipErrorInvalidValue);
  CHECK_ERROR(hipGraphNodeGetType(top, &type), hipErrorInvalidValue);
}

void children_and_drawings() {
  hipGraph_t graph, child, embedded;
  hipGraphNode_t node;
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphCreate(&child, 0));
  add(child, {add(child)});
  CHECK(hipGraphAddChildGraphNode(&node, graph, nullptr, 0, child));
  CHECK(hipGraphDestroy(child));
  CHECK(hipGraphChildGraphNodeGetGraph(node, &embedded));
  CHECK_EQ(edge_count(embedded), 1u);
  CHECK_ERROR(hipGraphDestroy(embedded), hipErrorInvalidValue);
  add(graph, {node});

  const std::string path = "graph" + std::to_string((size_t)&node) + ".dot";
  CHECK(hipGraphDebugDotPrint(graph, path.c_str(), hipGraphDebugDotFlagsVerbose));
  std::ifstream file(path);
  const std::string drawing(std::istreambuf_iterator<char>(file), {});
  remove(path.c_str());
  CHECK_EQ(drawing.rfind("digraph", 0), 0u);
  CHECK_EQ(std::count(drawing.begin(), drawing.end(), '>'), 2);
  CHECK_ERROR(hipGraphDebugDotPrint(graph, "", 0), hipErrorOperatingSystem);

  CHECK(hipGraphDestroy(graph));
  size_t count;
  CHECK_ERROR(hipGraphGetNodes(embedded, nullptr, &count), hipErrorInvalidValue);
}

void user_objects() {
  int destroyed = 0;
  const hipHostFn_t count_destruction = [](void *counter) { ++*(int *)counter; };
  hipUserObject_t object;
  hipGraph_t graph, clone;
  hipGraphExec_t exec;
  CHECK_ERROR(hipUserObjectCreate(&object, &destroyed, count_destruction, 0, hipUserObjectNoDestructorSync),
              hipErrorInvalidValue);
  CHECK(hipUserObjectCreate(&object, &destroyed, count_destruction, 1, hipUserObjectNoDestructorSync));
  CHECK(hipUserObjectRetain(object, 2));
  CHECK(hipGraphCreate(&graph, 0));
  CHECK(hipGraphRetainUserObject(graph, object, 2, hipGraphUserObjectMove));
  CHECK(hipUserObjectRelease(object));
  CHECK(hipGraphReleaseUserObject(graph, object));
  CHECK(hipGraphClone(&clone, graph));
  CHECK(hipGraphInstantiateWithFlags(&exec, clone, 0));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipGraphDestroy(clone));
  CHECK_EQ(destroyed, 0);
  CHECK(hipGraphExecDestroy(exec));
  CHECK_EQ(destroyed, 1);
  CHECK_ERROR(hipUserObjectRetain(object), hipErrorInvalidValue);
}

int main() {
  edges_and_clones();
  children_and_drawings();
  user_objects();
  return pass();
}
