import type { ReactNode } from "react";
import { OptionGroup } from "@/components/playground/option-fields";
import { Select } from "@/components/ui/fields";
import type { RuleFilePolicy } from "@/lib/engines/rule-file/policy";
import { ruleFileEngineOf } from "@/lib/engines/rule-files";
import { updatePolicy } from "@/lib/store/policy";

export function AgentOptions({ policy }: { readonly policy: RuleFilePolicy }): ReactNode {
  const { name, options } = ruleFileEngineOf(policy);
  const entries = Object.entries(options);
  return (
    entries.length > 0 && (
      <OptionGroup title={name}>
        {entries.map(([key, values]) => (
          <Select
            key={key}
            label={key.charAt(0).toUpperCase() + key.slice(1)}
            value={String(policy.options[key] ?? values[0])}
            options={values.map(String)}
            onChange={(picked) => {
              const value = values.find((one) => String(one) === picked);
              updatePolicy((current) => ({ ...current, options: { ...policy.options, [key]: value } }));
            }}
          />
        ))}
      </OptionGroup>
    )
  );
}
