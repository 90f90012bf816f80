initializerSubgraphs: >-
  distinct(flatten(model.subgraphs.map(g, g.nodes.filter(n, n.op == CALL_ONCE))).map(n, n.options.init_subgraph_index))
initialWrites: flatten(initializerSubgraphs.map(i, model.subgraphs[i].nodes)).filter(n, n.op == ASSIGN_VARIABLE)
