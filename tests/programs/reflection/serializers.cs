// Round-trips one model with XmlSerializer and with DataContractSerializer.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.Serialization;
using System.Xml;
using System.Xml.Serialization;

var order = new Order { Id = 7, State = State.Sent, Due = new DateTime(2024, 2, 29), Lines = [new() { Item = "tea", Price = 2.5m }, new Gift { Item = "cup", To = "Bo" }], Codes = [1, 2] };
var writer = new StringWriter();
var xml = new XmlSerializer(typeof(Order));
xml.Serialize(writer, order);
Console.WriteLine(writer);
Console.WriteLine(xml.Deserialize(new StringReader(writer.ToString())));

order.Stock = new() { ["tea"] = 3 };
var contract = new DataContractSerializer(typeof(Order));
writer = new StringWriter();
using (var output = XmlWriter.Create(writer))
    contract.WriteObject(output, order);
Console.WriteLine(writer);
var back = (Order)contract.ReadObject(XmlReader.Create(new StringReader(writer.ToString())));
Console.WriteLine($"{back} {back.Stock["tea"]}");

public enum State { New, Sent }

[DataContract, XmlRoot("order")]
public class Order
{
    [DataMember, XmlAttribute] public int Id { get; set; }
    [DataMember] public State State;
    [DataMember] public DateTime? Due { get; set; }
    [DataMember] public List<Line> Lines { get; set; }
    [DataMember, XmlElement("code")] public int[] Codes;
    [DataMember, XmlIgnore] public Dictionary<string, int> Stock;
    public override string ToString() => $"{Id} {State} {Due:yyyy-MM-dd} {string.Join("+", Lines)} {string.Join("+", Codes)}";
}

[DataContract, KnownType(typeof(Gift)), XmlInclude(typeof(Gift))]
public class Line
{
    [DataMember] public string Item;
    [DataMember] public decimal Price { get; set; }
    public override string ToString() => $"{GetType()} {Item} {Price}";
}

[DataContract]
public class Gift : Line { [DataMember] public string To; }
