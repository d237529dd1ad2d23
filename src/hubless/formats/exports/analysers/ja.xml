<fieldType name="text_hubless" class="solr.TextField" positionIncrementGap="100">
  <analyzer type="index">
    <tokenizer class="solr.JapaneseTokenizerFactory" mode="search" discardCompoundToken="true"/>
    <!-- A rule's words get no base forms, so the index keeps each word as written too. -->
    <filter class="solr.KeywordRepeatFilterFactory"/>
    <filter class="solr.JapaneseBaseFormFilterFactory"/>
    <filter class="solr.CJKWidthFilterFactory"/>
    <filter class="solr.LowerCaseFilterFactory"/>
    <filter class="solr.JapaneseKatakanaStemFilterFactory"/>
    <filter class="solr.RemoveDuplicatesTokenFilterFactory"/>
  </analyzer>
  <analyzer type="query">
    <tokenizer class="solr.JapaneseTokenizerFactory" mode="search" discardCompoundToken="true"/>
    <!-- Solr passes the rules through a tokenizer alone, so they must come straight after it. -->
    <filter class="solr.SynonymGraphFilterFactory" synonyms="solr.txt" ignoreCase="true"
            tokenizerFactory="solr.JapaneseTokenizerFactory"
            tokenizerFactory.mode="search" tokenizerFactory.discardCompoundToken="true"/>
    <filter class="solr.JapaneseBaseFormFilterFactory"/>
    <filter class="solr.CJKWidthFilterFactory"/>
    <filter class="solr.LowerCaseFilterFactory"/>
    <filter class="solr.JapaneseKatakanaStemFilterFactory"/>
  </analyzer>
</fieldType>
