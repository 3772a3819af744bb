// Formats inside generic functions, and a quotation, which names generic methods without their arguments.
open Microsoft.FSharp.Linq.RuntimeHelpers

let show value = sprintf "%A/%O" value value
printfn "%s %s" (show System.TimeSpan.Zero) (show (1uy, Some 'c'))
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ if 1 = 2 then 0.5 else 2.0 + 4.5 @>)
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ (Array2D.init 2 2 (fun row column -> float (row + column))).[1, 1] @>)
printfn "%O" (LeafExpressionConverter.EvaluateQuotation <@ List.map (fun (x: float) -> x * 2.0 > 1.0) [ 0.25; 4.0 ] @>)

type Holder<'a, 'b>() =
    override _.ToString() = sprintf "%A %A" Unchecked.defaultof<'a> Unchecked.defaultof<'b>

printfn "%O" (System.Activator.CreateInstance(typedefof<Holder<_, _>>.MakeGenericType(typeof<int64>, typeof<char option>)))
let halve = Reflection.FSharpValue.MakeFunction(typeof<int -> float>, fun number -> box (float (unbox<int> number) / 2.0))
printfn "%f" ((halve :?> int -> float) 3)
