<fieldType name="text_hubless" class="solr.TextField" positionIncrementGap="100">
  <analyzer type="index">
    <tokenizer class="solr.StandardTokenizerFactory"/>
    <filter class="solr.LowerCaseFilterFactory"/>
  </analyzer>
  <analyzer type="query">
    <tokenizer class="solr.StandardTokenizerFactory"/>
    <!-- Solr passes the rules through a tokenizer alone, so they must come straight after it. -->
    <filter class="solr.SynonymGraphFilterFactory" synonyms="solr.txt" ignoreCase="true"
            tokenizerFactory="solr.StandardTokenizerFactory"/>
    <filter class="solr.LowerCaseFilterFactory"/>
  </analyzer>
</fieldType>
