<w:document><w:body>
<w:p><w:pPr><w:pStyle w:val="a"/><w:rPr><w:del/></w:rPr></w:pPr><w:del><w:r><w:t>x</w:t></w:r></w:del></w:p>
<w:p><w:r><w:rPr><w:rStyle w:val="b"/><w:vanish w:val="0"/><w:rFonts w:ascii="Symbol"/></w:rPr>
<w:fldChar w:fldCharType="begin"/><w:fldChar w:fldCharType="separate"/><w:t>A</w:t><w:tab/>
<w:sym w:font="Wingdings" w:char="F0E0"/><w:t>&#66;</w:t><w:br/><w:fldChar w:fldCharType="end"/>
<mc:AlternateContent><mc:Choice><w:drawing><wp:docPr hidden="0"/><w:p><w:t>A --&gt; C</w:t></w:p></w:drawing></mc:Choice>
<mc:Fallback><w:pict><v:textpath string="x"/></w:pict></mc:Fallback></mc:AlternateContent></w:r></w:p>
<w:tbl><w:tr><w:trPr/><w:tc><w:p><w:t><![CDATA[B --> C]]></w:t></w:p></w:tc></w:tr></w:tbl>
</w:body></w:document>
|<w:styles><w:style w:styleId="a"><w:basedOn w:val="b"/></w:style>
<w:style w:styleId="b"><w:rPr><w:vanish/><w:strike w:val="0"/></w:rPr></w:style></w:styles>
