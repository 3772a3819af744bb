// The encodings that need a provider, whose tables are an embedded resource.
using System;
using System.Text;

Encoding.RegisterProvider(CodePagesEncodingProvider.Instance);
foreach (string name in new[] { "windows-1252", "koi8-r", "ibm437", "IBM037", "shift_jis", "euc-kr", "big5", "gb2312", "GB18030", "iso-2022-jp", "euc-jp", "x-iscii-de", "utf-32BE" })
{
    Encoding encoding = Encoding.GetEncoding(name);
    byte[] bytes = encoding.GetBytes("aé€ Жő 日本 한 क");
    Console.WriteLine($"{encoding.WebName} {encoding.EncodingName} {Convert.ToHexString(bytes)} {encoding.GetString(bytes)}");
}
