// XML beyond readers and writers: documents on disk, schemas and DTDs.
using System;
using System.IO;
using System.Xml;
using System.Xml.Linq;
using System.Xml.Schema;

var document = new XmlDocument();
document.LoadXml("<!DOCTYPE shelf [<!ENTITY who 'Åsa'>]><shelf><book year='1999' price='4.50'>&who;</book><book year='soon' price='-1'>Bo</book></shelf>");
document.DocumentElement.AppendChild(document.CreateElement("book")).InnerText = "<new>";
document.Save("shelf.xml");
Console.WriteLine(File.ReadAllText("shelf.xml"));
foreach (XmlNode book in document.SelectNodes("//book[@year]"))
    Console.WriteLine($"{book.InnerText} {book.Attributes["year"].Value}");

var schemas = new XmlSchemaSet();
schemas.Add(null, XmlReader.Create(new StringReader("""
    <schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='shelf'><complexType><sequence>
      <element name='book' maxOccurs='2'><complexType mixed='true'>
        <attribute name='year' type='gYear'/>
        <attribute name='price'><simpleType><restriction base='decimal'><minInclusive value='0'/><pattern value='-?\d(\.\d\d)?'/></restriction></simpleType></attribute>
      </complexType></element>
    </sequence></complexType></element></schema>
    """)));
XDocument.Load("shelf.xml").Validate(schemas, (_, problem) => Console.WriteLine(problem.Message));
