// java Search.java FOLDER...: index documents.txt by chains.tsv, with the rules in solr.txt. For each of
// queries.txt, found.tsv gets the documents that it finds as a phrase, and as words that must all occur.
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import org.apache.lucene.analysis.*;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.synonym.*;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

public class Search {
  /** A row of chains.tsv is: the chain, a step's name in Lucene, and its options and their values. */
  static Analyzer chain(Path folder, String name) throws Exception {
    var builder = CustomAnalyzer.builder(folder);
    boolean first = true;
    for (String line : Files.readAllLines(folder.resolve("chains.tsv"))) {
      String[] cells = line.split("\t");
      if (!cells[0].equals(name)) continue;
      String[] options = Arrays.copyOfRange(cells, 2, cells.length);
      if (cells[1].equals("synonym_graph")) return withRules(builder.build(), folder);
      if (first) builder.withTokenizer(cells[1], options);
      else builder.addTokenFilter(cells[1], options);
      first = false;
    }
    return builder.build();
  }

  /** Elasticsearch's way: the rules pass through all steps before them, and one bad rule throws. */
  static Analyzer withRules(Analyzer before, Path folder) throws Exception {
    var parser = new SolrSynonymParser(true, true, before);
    parser.parse(Files.newBufferedReader(folder.resolve("solr.txt")));
    SynonymMap rules = parser.build();
    return new AnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
      protected Analyzer getWrappedAnalyzer(String field) {
        return before;
      }

      protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents parts) {
        var expanded = new SynonymGraphFilter(parts.getTokenStream(), rules, false);
        return new TokenStreamComponents(parts.getSource(), expanded);
      }
    };
  }

  static String found(IndexSearcher searcher, Query query) throws Exception {
    var hits = searcher.search(query, Integer.MAX_VALUE).scoreDocs;
    return Stream.of(hits).map(hit -> "" + hit.doc).collect(Collectors.joining(" "));
  }

  public static void main(String[] arguments) throws Exception {
    for (String argument : arguments) {
      Path folder = Path.of(argument);
      var index = new ByteBuffersDirectory();
      try (var writer = new IndexWriter(index, new IndexWriterConfig(chain(folder, "index")))) {
        for (String text : Files.readAllLines(folder.resolve("documents.txt")))
          writer.addDocument(List.of(new TextField("text", text, Field.Store.NO)));
      }
      var searcher = new IndexSearcher(DirectoryReader.open(index));
      var queries = new QueryBuilder(chain(folder, "query"));
      var lines = new ArrayList<String>();
      for (String text : Files.readAllLines(folder.resolve("queries.txt"))) {
        Query words = queries.createBooleanQuery("text", text, BooleanClause.Occur.MUST);
        lines.add(found(searcher, queries.createPhraseQuery("text", text)) + "\t" + found(searcher, words));
      }
      Files.write(folder.resolve("found.tsv"), lines);
    }
  }
}
