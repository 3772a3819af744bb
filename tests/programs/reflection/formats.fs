// Formats inside generic functions, and a quotation, which names generic methods without their arguments.
open Microsoft.FSharp.Linq.RuntimeHelpers

let show value = sprintf "%A/%O" value value
printfn "%s %s" (show System.TimeSpan.Zero) (show (1uy, Some 'c'))
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ if 1 = 2 then 0.5 else 2.0 + 4.5 @>)
