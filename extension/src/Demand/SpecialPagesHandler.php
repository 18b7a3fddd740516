<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Demand;

use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\SpecialPage\Hook\SpecialPage_initListHook;

/** The FAQ's lists and tools exist only while it is on. */
class SpecialPagesHandler implements SpecialPage_initListHook {

	public function __construct( private readonly Settings $settings ) {
	}

	/** @inheritDoc */
	// phpcs:ignore PSR1.Methods.CamelCapsMethodName.NotCamelCaps
	public function onSpecialPage_initList( &$list ): void {
		if ( !$this->settings->faq ) {
			return;
		}
		// Another extension's page of the same name keeps it.
		$list += [
			'FAQ' => [
				'class' => SpecialFaq::class,
				'services' => [ 'Footpath.QuestionRanking', 'Footpath.GroupStore' ],
			],
			'MaintainFAQ' => [
				'class' => SpecialMaintainFaq::class,
				'services' => [
					'Footpath.MergeTool', 'Footpath.RetireTool', 'Footpath.SearchTool', 'Footpath.UnreachedTool',
					'Footpath.AdoptTool', 'Footpath.RoundTool',
				],
			],
			'RateQuestion' => [
				'class' => SpecialRateQuestion::class,
				'services' => [ 'Footpath.ImportancePolicy', 'Footpath.ImportanceCommand', 'Footpath.ImportancePanel' ],
			],
		];
	}
}
