// Formats inside generic functions, and a quotation, which names generic methods without their arguments.
open Microsoft.FSharp.Linq.RuntimeHelpers

let show value = sprintf "%A/%O" value value
printfn "%s %s" (show System.TimeSpan.Zero) (show (1uy, Some 'c'))
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ if 1 = 2 then 0.5 else 2.0 + 4.5 @>)
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ (Array2D.init 2 2 (fun row column -> float (row + column))).[1, 1] @>)
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ List.map (fun (x: float) -> x * 2.0 > 1.0) [ 0.25; 4.0 ] @>)
